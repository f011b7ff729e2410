import { isRecord } from "../../_shared/is_record.ts";
import { toolCalls } from "../../sessions/message_text.ts";
import { readUsage } from "../../sessions/read_usage.ts";
import type { Message } from "../../sessions/types.ts";
import type { CallAttempt, CallKind, CallStatus, CallSummary, SummaryDetails } from "../types.ts";

/** A call's summary before it has its place among the session's calls. */
export type CallFacts = Omit<CallSummary, "number">;

/** One call as a source knows it: our trace, pi-trace-viewer's, or the session file. */
export interface StoredCall {
  /** Replaced, never changed, when more becomes known. */
  facts: CallFacts;
  /** The answer's own timestamp, which its session entry repeats. */
  answerAt?: number;
  /** The session file that its writer named. */
  sessionFile?: string;
  /** Whether the session will never get an entry for it. */
  hasNoEntry?: boolean;
  messages(): readonly Message[] | undefined;
  payload(): unknown;
  output(): Message | undefined;
  attempts(): CallAttempt[];
  summaryDetails(): SummaryDetails | undefined;
}

/** How much of a prompt a call's summary carries. */
export const PROMPT_LENGTH = 120;

const KINDS: readonly unknown[] = ["agent", "compaction", "branch_summary", "cache_warm", "extension"];

/** A stored kind. One that this release does not know counts as an extension's call. */
export function readKind(stored: unknown): CallKind {
  return KINDS.includes(stored) ? stored as CallKind : "extension";
}

/** A stored value if it is text. */
export function optionalText(stored: unknown): string | undefined {
  return typeof stored === "string" ? stored : undefined;
}

/** A stored time in epoch milliseconds, from a number or from ISO 8601. */
export function optionalTime(stored: unknown): number | undefined {
  const time = typeof stored === "string" ? Date.parse(stored) : stored;
  return typeof time === "number" && Math.abs(time) <= 8.64e15 ? time : undefined;
}

/** The Pi that recorded the call with this id. */
export function writerOf(callId: string): string {
  return callId.split("-")[0];
}

/** The texts in a stored list. */
export function readTexts(stored: unknown): string[] {
  return Array.isArray(stored) ? stored.filter((item) => typeof item === "string") : [];
}

/** The headers of an HTTP answer. */
export function readHeaders(stored: unknown): Record<string, string> {
  const fields = Object.entries(isRecord(stored) ? stored : {});
  return Object.fromEntries(fields.filter((field): field is [string, string] => typeof field[1] === "string"));
}

/** Whether a stored value is a message. */
export function isMessage(stored: unknown): stored is Message {
  return isRecord(stored) && typeof stored.role === "string";
}

/** The messages in a stored list. The list itself is returned when it holds nothing else. */
export function readMessages(stored: unknown): readonly Message[] {
  if (!Array.isArray(stored)) return [];
  return stored.every((item) => typeof item?.role === "string") ? stored : stored.filter(isMessage);
}

/** The details of a summary from what was stored of its start and of its end. */
export function readSummaryDetails(start: unknown, end: { summary?: unknown; error?: unknown }): SummaryDetails {
  const details = isRecord(start) ? start : {};
  return {
    ...details,
    messagesToSummarize: readMessages(details.messagesToSummarize),
    turnPrefixMessages: readMessages(details.turnPrefixMessages),
    summary: optionalText(end.summary),
    error: optionalText(end.error),
  };
}

/** What an assistant message tells of its call. */
export function answerFacts(
  answer: Message,
): Pick<CallFacts, "toolNames" | "usage" | "stopReason" | "error"> & { status: Exclude<CallStatus, "running"> } {
  const stopReason = optionalText(answer.stopReason);
  return {
    status: stopReason === "error" || stopReason === "aborted" ? stopReason : "ok",
    toolNames: toolCalls(answer).map((call) => call.name),
    usage: readUsage(answer.usage) ?? null,
    stopReason,
    error: optionalText(answer.errorMessage),
  };
}
