import { errorMessage } from "../../_shared/error_message.ts";
import type { ByteSource } from "../../sessions/byte_source.ts";
import type { SkippedLine } from "../../sessions/line_reader.ts";
import { parseSession } from "../../sessions/parse_session.ts";
import type { CallSummary, ToolRun, Trace } from "../types.ts";
import { createCallLister, type ListedCall } from "./call_list.ts";
import { createContextBuilder } from "./pi_context.ts";
import type { StoredCall } from "./stored_call.ts";
import { indexTraceFile, type TraceFile } from "./trace_file.ts";

/** Where a session and its traces are read from. */
export interface TraceSources {
  session: ByteSource;
  /** Its traces, any of which may be empty. A source added to this list is read at the next refresh. */
  traces: readonly ByteSource[];
  /** The traces of the sessions that it was forked or cloned from. */
  inherited?: readonly ByteSource[];
  /** Whether the Pi that wrote calls with ids `<writer>-…` still runs. Without this, an open call is interrupted. */
  isAlive?(writer: string): boolean;
}

const callsIn = (files: readonly TraceFile[]): StoredCall[] =>
  files.flatMap((file) => [...file.imported.calls.values(), ...file.recorded.calls.values()]);

/** Reads a session with its traces from any sources. Throws when the session cannot be read. */
export function parseTrace(sources: TraceSources): Trace {
  const session = parseSession(sources.session);
  const listCalls = createCallLister(session, sources.isAlive ?? (() => false));
  const toContext = createContextBuilder();
  const files: TraceFile[] = [];
  const toolRunsTaken = new Map<TraceFile, number>();
  const ancestors = (sources.inherited ?? []).map(indexTraceFile);
  for (const file of ancestors) file.lines.advance();
  const inheritedCalls = callsIn(ancestors);
  const answered = new Set(ancestors.length > 0 ? session.entries.map((entry) => entry.message?.toolCallId) : []);
  const toolRuns: ToolRun[] = ancestors.flatMap((file) =>
    file.recorded.toolRuns.filter((run) => answered.has(run.toolCallId))
  );
  let listed: ListedCall[] = [];
  let calls: CallSummary[] = [];

  /** Reads what the trace files gained. Returns whether there was anything. */
  function readFiles(): boolean {
    files.push(...sources.traces.slice(files.length).map(indexTraceFile));
    return files.filter((file) => {
      const before = file.lines.position;
      file.lines.advance();
      for (const run of file.recorded.toolRuns.slice(toolRunsTaken.get(file))) toolRuns.push(run);
      toolRunsTaken.set(file, file.recorded.toolRuns.length);
      return file.lines.position !== before;
    }).length > 0;
  }

  /** Lists the calls again. Returns whether any differs. */
  function relist(): boolean {
    const before = calls;
    listed = listCalls({ own: callsIn(files), ancestors: inheritedCalls });
    if (listed.length === before.length && listed.every(({ summary }, index) => summary === before[index])) {
      return false;
    }
    calls = listed.map(({ summary }) => summary);
    return true;
  }

  function find(number: number): ListedCall {
    const call = listed[number - 1];
    if (call) return call;
    throw new Error(
      `Cannot find call ${number}: the session has ${listed.length === 0 ? "no calls" : `calls 1 to ${listed.length}`}`,
    );
  }

  function load<Body>(number: number, body: (call: StoredCall) => Body | undefined): Body | undefined {
    const { stored, reconstructed } = find(number);
    try {
      // What pi-trace-viewer left out is still in the session. A gap in our own record stays a gap.
      return body(stored) ?? (stored.facts.source === "imported" && reconstructed ? body(reconstructed) : undefined);
    } catch (error) {
      throw new Error(`Cannot rebuild call ${number}: ${errorMessage(error)}`, { cause: error });
    }
  }

  readFiles();
  relist();
  return {
    session,
    toolRuns,
    get calls(): CallSummary[] {
      return calls;
    },
    get skipped(): SkippedLine[] {
      return files.flatMap(({ skipped, lines: { unfinishedLine: line } }) =>
        line ? [...skipped, { line, reason: "is unfinished" }] : skipped
      );
    },
    call: (number) => find(number).summary,
    context(number) {
      const messages = load(number, (call) => call.messages());
      return messages && toContext(messages);
    },
    payload: (number) => load(number, (call) => call.payload()),
    output: (number) => load(number, (call) => call.output()),
    attempts: (number) => load(number, (call) => call.attempts()) ?? [],
    summaryDetails: (number) => load(number, (call) => call.summaryDetails()),
    refresh() {
      // The session first: a call ends in the trace before its answer is saved, so no answer is seen without its call.
      const sessionChange = session.refresh();
      if (sessionChange === "replaced" || files.some((file) => file.source.size() < file.lines.position)) {
        return "replaced";
      }
      const grew = readFiles() || sessionChange === "grown";
      const mayHaveStopped = calls.some(({ status }) => status === "running" || status === "interrupted");
      return ((grew || mayHaveStopped) && relist()) || grew ? "grown" : "unchanged";
    },
  };
}
