import { errorMessage } from "../../_shared/error_message.ts";
import type { ByteSource } from "../../sessions/byte_source.ts";
import type { SkippedLine } from "../../sessions/line_reader.ts";
import { toolCalls } from "../../sessions/message_text.ts";
import { parseSession, type Session } from "../../sessions/parse_session.ts";
import type { CallSummary, ToolRun, Trace } from "../types.ts";
import { createCallLister, lacksEnd, type ListedCall } from "./call_list.ts";
import { ownCalls } from "./own_calls.ts";
import { createContextBuilder } from "./pi_context.ts";
import type { StoredCall } from "./stored_call.ts";
import { indexTraceFile, type TraceFile } from "./trace_file.ts";

const COMPARED_BYTES = 256;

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

function runsCalledIn(session: Session, runs: ToolRun[]): ToolRun[] {
  if (runs.length === 0) return runs;
  const called = new Set(
    session.entries.flatMap(({ message }) => message ? toolCalls(message).map(({ id }) => id) : []),
  );
  return runs.filter(({ toolCallId }) => called.has(toolCallId));
}

function lastBytesRead({ source, lines }: TraceFile): string {
  const position = lines.position();
  const length = Math.min(position, COMPARED_BYTES);
  return length === 0 ? "" : String.fromCharCode(...source.read(position - length, length));
}

/** Reads a session with its traces from any sources. Throws when the session cannot be read. */
export function parseTrace(sources: TraceSources): Trace {
  const session = parseSession(sources.session);
  const listCalls = createCallLister(session, sources.isAlive ?? (() => false));
  const toContext = createContextBuilder();
  const files: TraceFile[] = [];
  const progress = new Map<TraceFile, { toolRuns: number; lastBytes: string }>();
  const ancestors = (sources.inherited ?? []).map(indexTraceFile);
  for (const file of ancestors) file.lines.advance();
  const inheritedCalls = callsIn(ancestors);
  const toolRuns = runsCalledIn(session, ancestors.flatMap((file) => file.recorded.toolRuns));
  let own: readonly StoredCall[] = [];
  let listed: ListedCall[] = [];
  let calls: CallSummary[] = [];

  /** Reads what the trace files gained. Returns whether they or the session grew. */
  function readFiles(sessionGrew: boolean): boolean {
    files.push(...sources.traces.slice(files.length).map(indexTraceFile));
    const grown = files.filter(({ lines }) => {
      const before = lines.position();
      lines.advance();
      return lines.position() !== before;
    });
    if (grown.length === 0 && !sessionGrew) return false;
    const all = callsIn(files);
    own = ownCalls(all, session, sources.session.name);
    for (const file of grown) {
      const runs = file.recorded.toolRuns.slice(progress.get(file)?.toolRuns);
      for (const run of own.length < all.length ? runsCalledIn(session, runs) : runs) toolRuns.push(run);
      progress.set(file, { toolRuns: file.recorded.toolRuns.length, lastBytes: lastBytesRead(file) });
    }
    return true;
  }

  // A trace that was removed while Pi runs starts again, and may have outgrown the old one by now.
  const wasReplaced = (file: TraceFile): boolean =>
    file.source.size() < file.lines.position() || lastBytesRead(file) !== (progress.get(file)?.lastBytes ?? "");

  /** Lists the calls again. Returns whether any differs. */
  function relist(): boolean {
    const before = calls;
    listed = listCalls({ own, ancestors: inheritedCalls });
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
      // What pi-trace-viewer left out is still in the session. A gap in our own request stays a gap.
      const recorded = body(stored);
      return recorded === undefined && stored.facts.source === "imported" && reconstructed
        ? body(reconstructed)
        : recorded;
    } catch (error) {
      throw new Error(`Cannot rebuild call ${number}: ${errorMessage(error)}`, { cause: error });
    }
  }

  readFiles(true);
  relist();
  return {
    session,
    toolRuns,
    get calls(): CallSummary[] {
      return calls;
    },
    get skipped(): SkippedLine[] {
      return files.flatMap(({ skipped, lines }) => {
        const line = lines.unfinishedLine();
        return line ? [...skipped, { line, reason: "is unfinished" }] : skipped;
      });
    },
    call: (number) => find(number).summary,
    context(number) {
      const messages = load(number, (call) => call.messages());
      return messages && toContext(messages);
    },
    payload: (number) => load(number, (call) => call.payload()),
    output(number) {
      const { stored, reconstructed } = find(number);
      return lacksEnd(stored.facts) ? reconstructed?.output() : load(number, (call) => call.output());
    },
    attempts: (number) => load(number, (call) => call.attempts()) ?? [],
    summaryDetails: (number) => load(number, (call) => call.summaryDetails()),
    refresh() {
      // The session first: a call ends in the trace before its answer is saved, so no answer is seen without its call.
      const sessionChange = session.refresh();
      if (sessionChange === "replaced" || files.some(wasReplaced)) {
        return "replaced";
      }
      const grew = readFiles(sessionChange === "grown");
      const mayHaveStopped = calls.some(({ status }) => status === "running" || status === "interrupted");
      return ((grew || mayHaveStopped) && relist()) || grew ? "grown" : "unchanged";
    },
  };
}
