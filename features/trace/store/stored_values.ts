// A trace may hold anything, so each field is checked as it is read.
import { isRecord } from "../../_shared/is_record.ts";
import { optionalText } from "../../_shared/stored_text.ts";
import type { Message } from "../../sessions/types.ts";
import type { CallKind, SummaryDetails } from "../types.ts";

const KINDS: readonly unknown[] = ["agent", "compaction", "branch_summary", "cache_warm", "extension"];

/** A stored kind. One that this release does not know counts as an extension's call. */
export function readKind(stored: unknown): CallKind {
  return KINDS.includes(stored) ? stored as CallKind : "extension";
}

/** A stored time in epoch milliseconds, from a number or from ISO 8601. */
export function optionalTime(stored: unknown): number | undefined {
  const time = typeof stored === "string" ? Date.parse(stored) : stored;
  return typeof time === "number" && Math.abs(time) <= 8.64e15 ? time : undefined;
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
