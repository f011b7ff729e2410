import type { Message, Usage } from "../../sessions/types.ts";
import type { CallAttempt, CallKind, CallSummary, SummaryDetails, ToolRun } from "../types.ts";
import { type DifferenceOptions, encodeDifference, type Snapshot, takeSnapshot } from "./encode_difference.ts";
import { takeImprint } from "./imprint.ts";
import { jsonView } from "./json_view.ts";
import type { Masker } from "./mask.ts";
import { type Encoded, type HeaderRecord, TRACE_VERSION, type TraceRecord } from "./records.ts";
import { createValueEncoder } from "./value_encoder.ts";

// A chain of bases ends once it is longer than this and than the context. Rebuilding a call then costs about as much
// as reading its context, and starting afresh costs a constant amount per call.
const CHAIN_LENGTH = 200;

/** What is known of a call when it begins. */
export type CallStart =
  & Pick<CallSummary, "id" | "kind" | "source" | "inherited" | "startedAt" | "parentEntryId" | "prompt">
  & Pick<CallSummary, "provider" | "model" | "api" | "thinkingLevel" | "modelFacts">
  & { summaryId?: string };

/** What is known of a call when it ends. */
export type CallEnd =
  & Pick<CallSummary, "entryId" | "firstTokenAt" | "endedAt" | "toolNames" | "usage" | "stopReason" | "error">
  & { status: Exclude<CallSummary["status"], "running">; output?: Message };

/** The two views of one request. */
export interface CallRequest {
  messages?: readonly Message[];
  payload?: unknown;
}

/** What a file already holds, so that a resumed session stores none of it again. */
export interface Resumption {
  valueIds: Iterable<string>;
  last?: CallRequest & { id: string; chainLength: number };
}

/** Turns calls into the masked lines of one trace file. */
export interface TraceWriter {
  header(session: Omit<HeaderRecord, "type" | "version">): void;
  call(start: CallStart): void;
  request(id: string, kind: CallKind, request: CallRequest): void;
  attempt(id: string, attempt: CallAttempt): void;
  end(id: string, end: CallEnd): void;
  summary(id: string, details: SummaryDetails): void;
  summaryEnd(id: string, end: { entryId?: string; summary?: string; error?: string }): void;
  tool(run: ToolRun): void;
  resume(resumption: Resumption): void;
  /** The lines made since the last take. Later lines refer to them, so they must reach the same file. */
  take(): string;
}

interface Base {
  id: string;
  chainLength: number;
  context?: Snapshot;
  payload?: Snapshot;
}

const figures = (
  part: Usage | Usage["cost"],
  total: number,
): number[] => [part.input, part.output, part.cacheRead, part.cacheWrite, total];

/** Creates a {@linkcode TraceWriter}. `immutable` promises that nothing passed to it ever changes. */
export function createTraceWriter(
  masker: Masker,
  comparing: Pick<DifferenceOptions, "immutable" | "share"> = {},
): TraceWriter {
  let lines: string[] = [];
  const encoder = createValueEncoder(masker, (line) => lines.push(line));
  const options: DifferenceOptions = { ...comparing, encoder };
  const bases = new Map<CallKind, Base>();
  let lastAnswer: DifferenceOptions["expected"];
  let lastModel: { json: string; encoded: Encoded } | undefined;
  const text = (value: string | undefined): string | undefined => value && masker.text(value);

  function write(build: () => TraceRecord): void {
    const before = masker.count;
    const record = build();
    const masked = masker.count - before;
    lines.push(`${JSON.stringify(masked > 0 ? { ...record, masked } : record)}\n`);
  }

  function encodeAnswer(output: Message): Encoded {
    const before = masker.count;
    const encoded = encoder.encodeItem(output);
    // An answer with a secret is masked again in the next context, so that each marker is counted.
    lastAnswer = masker.count === before ? { imprint: takeImprint(output), encoded } : undefined;
    return encoded;
  }

  function encodeModel(model: object): Encoded {
    const json = JSON.stringify(model);
    if (json !== lastModel?.json) lastModel = { json, encoded: encoder.share(encoder.encode(model)) };
    return lastModel.encoded;
  }

  function request(id: string, kind: CallKind, { messages, payload }: CallRequest): TraceRecord {
    const last = bases.get(kind === "cache_warm" ? "agent" : kind);
    const base = last && last.chainLength < Math.max(CHAIN_LENGTH, messages?.length ?? 0) ? last : undefined;
    const context = messages && encodeDifference(messages, base?.context, { ...options, expected: lastAnswer });
    const sent = payload === undefined ? undefined : encodeDifference(jsonView(payload), base?.payload, options);
    lastAnswer = undefined;
    // A summary or a one-question call shares nothing with the next, so it would only push out a useful base.
    if (kind === "agent" || (kind === "extension" && (messages?.length ?? 0) > 2)) {
      bases.set(kind, {
        id,
        chainLength: (base?.chainLength ?? 0) + 1,
        context: context?.snapshot,
        payload: sent?.snapshot,
      });
    }
    return { type: "request", call: id, base: base?.id, context: context?.encoded, payload: sent?.encoded };
  }

  return {
    header: (session) => write(() => ({ type: "trace", version: TRACE_VERSION, ...session })),
    call: ({ provider, model, api, thinkingLevel, modelFacts, ...start }) =>
      write(() => ({
        type: "call",
        id: start.id,
        kind: start.kind,
        source: start.source === "captured" ? undefined : start.source,
        inherited: start.inherited,
        at: start.startedAt,
        leaf: start.parentEntryId,
        model: encodeModel({ provider, model, api, thinkingLevel, modelFacts }),
        summary: start.summaryId,
        prompt: text(start.prompt),
      })),
    request: (id, kind, views) => write(() => request(id, kind, views)),
    attempt: (id, { at, status, headers }) =>
      write(() => ({ type: "attempt", call: id, at, status, headers: encoder.encode(headers) })),
    end: (id, { usage, output, ...end }) =>
      write(() => ({
        type: "end",
        call: id,
        status: end.status,
        at: end.endedAt,
        firstTokenAt: end.firstTokenAt,
        answerAt: output?.timestamp,
        entry: end.entryId,
        stopReason: end.stopReason,
        error: text(end.error),
        tools: end.toolNames.length > 0 ? end.toolNames.map(masker.text) : undefined,
        tokens: usage ? figures(usage, usage.totalTokens) : undefined,
        cost: usage ? figures(usage.cost, usage.cost.total) : undefined,
        output: output && encodeAnswer(output),
      })),
    summary: (id, details) => write(() => ({ type: "summary", id, details: encoder.share(encoder.encode(details)) })),
    summaryEnd: (id, end) =>
      write(() => ({
        type: "summary_end",
        id,
        entry: end.entryId,
        summary: encoder.encode(end.summary),
        error: text(end.error),
      })),
    tool: (run) => write(() => ({ type: "tool", ...run, name: masker.text(run.name) })),
    resume({ valueIds, last }) {
      for (const id of valueIds) encoder.know(id);
      if (!last || bases.has("agent")) return;
      const [context, payload] = [last.messages, last.payload].map((view) =>
        view === undefined ? undefined : takeSnapshot(view, comparing.share)
      );
      bases.set("agent", { id: last.id, chainLength: last.chainLength, context, payload });
    },
    take() {
      const taken = lines.join("");
      lines = [];
      return taken;
    },
  };
}
