import { optionalText } from "../../_shared/stored_text.ts";
import { toolCalls } from "../../sessions/message_text.ts";
import { readUsage } from "../../sessions/read_usage.ts";
import type { Message } from "../../sessions/types.ts";
import type { CallAttempt, CallStatus, CallSummary, SummaryDetails } from "../types.ts";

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

/** The Pi that recorded the call with this id. */
export function writerOf(callId: string): string {
  return callId.split("-")[0];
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
