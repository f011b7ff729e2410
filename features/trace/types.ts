import type { SkippedLine } from "../sessions/line_reader.ts";
import type { Session } from "../sessions/parse_session.ts";
import type { Message, ToolDefinition, Usage } from "../sessions/types.ts";

/** What a model call was for. */
export type CallKind = "agent" | "compaction" | "branch_summary" | "cache_warm" | "extension";

/** How a call ended. `interrupted` means that Pi stopped before it did. */
export type CallStatus = "running" | "ok" | "error" | "aborted" | "interrupted";

/**
 * How a call is known: `captured` in its final form; seen by a public `hook`, after which another extension may have
 * changed it; `imported` from pi-trace-viewer; or `reconstructed` from the session file alone.
 */
export type CallSource = "captured" | "hook" | "imported" | "reconstructed";

/** What Pi's catalog said of a model when it was called. */
export interface ModelFacts {
  /** In tokens. */
  contextWindow?: number;
  /** US dollars per million tokens. */
  prices?: { input: number; output: number; cacheRead: number; cacheWrite: number };
  /** How long the provider keeps an unused prompt cache, where Pi knows. */
  cacheLifeMs?: number;
}

/** One model call, without its bodies. Times are epoch milliseconds. */
export interface CallSummary {
  /** Its place in time order, from 1. */
  number: number;
  /** Stays the same while the session grows. */
  id: string;
  /** What it was for. */
  kind: CallKind;
  /** How it ended. */
  status: CallStatus;
  /** How it is known. */
  source: CallSource;
  /** Whether it was made in the session that this one was forked or cloned from. */
  inherited?: boolean;
  /** Of an agent call: its turn since the user's last prompt, from 1. */
  turn?: number;
  /** The provider that was called. */
  provider?: string;
  /** The physical model, also when a virtual one was selected. */
  model?: string;
  /** Pi's name for the wire protocol, such as `anthropic-messages`. */
  api?: string;
  /** The thinking level asked for. */
  thinkingLevel?: string;
  /** Known only for a call that pi-logbook recorded. */
  modelFacts?: ModelFacts;
  /** The session entry that holds its result: the answer, the compaction, the branch summary or the usage. */
  entryId?: string;
  /** The session's leaf when it began, which gives its branch. */
  parentEntryId?: string;
  /** The start of the user's last prompt, or of an extension's own request. */
  prompt?: string;
  /** The tools that the answer called. */
  toolNames: string[];
  /** How many HTTP answers it had; more than one means that the provider's client retried. Unknown when reconstructed. */
  requestCount?: number;
  /** When it began. */
  startedAt: number;
  /** When its first text, thinking or tool call arrived. */
  firstTokenAt?: number;
  /** When it ended. */
  endedAt?: number;
  /** What the provider reported, or `null` without a report. */
  usage: Usage | null;
  /** Pi's stop reason. */
  stopReason?: string;
  /** Why it failed. */
  error?: string;
  /** How many secrets were masked in what this call added to the trace. */
  masked: number;
}

/** A named part of the system prompt. */
export interface PromptSection {
  /** Pi's name for it, or `prompt` for text outside any section. */
  name: string;
  /** Its text. */
  text: string;
}

/** What Pi handed to the provider's client for one call. */
export interface PiContext {
  /** The final system prompt: the sections, joined. */
  systemPrompt: string;
  /** The system prompt by section. */
  sections: readonly PromptSection[];
  /** The active tools. */
  tools: readonly ToolDefinition[];
  /** The whole transcript. It includes the system messages, from which the three fields above are replayed. */
  messages: readonly Message[];
}

/** One HTTP answer to a call. */
export interface CallAttempt {
  /** When it arrived, in epoch milliseconds. */
  at: number;
  /** The HTTP status. */
  status: number;
  /** The response headers, with credentials masked. */
  headers: Record<string, string>;
}

/** What a compaction or a branch summary set out to do, and its result. Both calls of a split turn share one. */
export interface SummaryDetails {
  /** Of a compaction: `manual`, `threshold` or `overflow`. */
  reason?: string;
  /** Whether Pi retries the failed turn afterwards. */
  willRetry?: boolean;
  /** What the user asked the summary to focus on. */
  customInstructions?: string;
  /** The cut point: this entry and those after it were kept. */
  firstKeptEntryId?: string;
  /** Whether the cut falls inside a turn, whose start then gets a request of its own. */
  isSplitTurn?: boolean;
  /** The size of the context before. */
  tokensBefore?: number;
  /** The summary that this one builds on. */
  previousSummary?: string;
  /** What was summarised. */
  messagesToSummarize: readonly Message[];
  /** The start of a split turn. */
  turnPrefixMessages: readonly Message[];
  /** The keep-recent policy. */
  settings?: { enabled?: boolean; reserveTokens?: number; keepRecentTokens?: number };
  /** The files touched in what was summarised. */
  fileOps?: { read: string[]; written: string[]; edited: string[] };
  /** The result. */
  summary?: string;
  /** Why there is no result. */
  error?: string;
}

/** One run of a tool. Times are epoch milliseconds. */
export interface ToolRun {
  /** The id of the model's tool call. */
  toolCallId: string;
  /** The tool. */
  name: string;
  /** When it began. */
  startedAt: number;
  /** When it ended. */
  endedAt: number;
  /** Whether it failed. */
  isError: boolean;
}

/**
 * A session with all its model calls, recorded or reconstructed. Bodies load on demand, by call number; a number out
 * of range throws. They are shared between calls, so never change one: a message, tool or payload item that a call
 * repeats from an earlier call of the same source is the very same object.
 */
export interface Trace {
  /** The session. */
  readonly session: Session;
  /** Every call in time order. After a refresh this is a new list, in which an unchanged call is the same object. */
  readonly calls: readonly CallSummary[];
  /** The recorded tool runs, in the order in which they ended. The list only grows. */
  readonly toolRuns: readonly ToolRun[];
  /** Lines of the trace files that could not be read. */
  readonly skipped: readonly SkippedLine[];
  /** One call's summary. */
  call(number: number): CallSummary;
  /** What Pi handed to the provider's client, or `undefined` when that was not recorded and cannot be rebuilt. */
  context(number: number): PiContext | undefined;
  /** What the client sent, or `undefined` when that was not recorded. */
  payload(number: number): unknown;
  /** The answer, partial when aborted, or `undefined` when there is none yet. */
  output(number: number): Message | undefined;
  /** The HTTP answers. */
  attempts(number: number): CallAttempt[];
  /** The details of a compaction or branch summary call. */
  summaryDetails(number: number): SummaryDetails | undefined;
  /** Reads what has been appended since. Gives `replaced` when a file was rewritten or removed: open it again. */
  refresh(): "unchanged" | "grown" | "replaced";
}
