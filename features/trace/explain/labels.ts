import { formatCount, formatCounted } from "../../_shared/format_figures.ts";
import type { BlockChange, CallDiff, LeaveReason, PhraseEvent, PhraseReport, Place, TextRun } from "./types.ts";

// The words that the command line and the viewer share.

const REASON_LABELS: Record<LeaveReason, string> = {
  compaction: "a compaction",
  branch: "a change of branch",
  context_edit: "a context edit",
  extension: "a change by an extension",
  system_prompt: "a change of system prompt",
  tools: "a change of tools",
  model: "a change of model",
};

/** What a message is: `user`, `read result`. */
export function roleLabel({ role, name }: Place): string {
  return role === "toolResult" ? `${name ?? "tool"} result` : role === "tool" ? "tool definitions" : role;
}

/** A place in a request: `the system prompt, section "rules"`, `message 4 (read result)`. */
export function placeLabel(place: Place): string {
  const { role, name, position } = place;
  if (position !== undefined) return `message ${position} (${roleLabel(place)})`;
  if (role === "system") return `the system prompt${name ? `, section "${name}"` : ""}`;
  return role === "tool" ? `the definition of tool "${name}"` : `earlier ${roleLabel(place)} messages`;
}

/** Ascending numbers as runs of neighbours, each with its first and last. */
export function toRanges(numbers: readonly number[]): [number, number][] {
  const ranges: [number, number][] = [];
  for (const number of numbers) {
    const last = ranges.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else ranges.push([number, number]);
  }
  return ranges;
}

/** Call numbers in short: `calls 2–9, 14`. */
export function callsLabel(numbers: readonly number[], most: number = 12): string {
  const ranges = toRanges(numbers).map(([first, last]) => first === last ? `${first}` : `${first}–${last}`);
  const shown = ranges.length > most ? [...ranges.slice(0, most - 1), "…", ranges.at(-1)] : ranges;
  return `${numbers.length === 1 ? "call" : "calls"} ${shown.join(", ")}`;
}

/** A parameter's value. */
export const valueLabel = (value: unknown): string =>
  value === undefined ? "(none)" : typeof value === "string" ? value : JSON.stringify(value);

export const OPAQUE_CHANGE = "Only an id, a signature or an image differs.";

/** Whether an edit left the text as it was. */
export const isOpaqueEdit = (change: BlockChange["change"], runs: readonly TextRun[]): boolean =>
  change === "edited" && runs.every(({ kind }) => kind === "same" || kind === "folded");

/** A difference in one line. */
export function diffSummary({ basis, messages, sections, tools, parameters }: CallDiff): string {
  const count = (change: string): number => messages.filter((row) => row.change === change).length;
  const counts: [number, string, string][] = [
    [count("added"), "message", "added"],
    [count("removed"), "message", "removed"],
    [count("edited"), "message", "edited"],
    [sections.length, "prompt section", "changed"],
    [tools.length, "tool", "changed"],
    [parameters.length, "parameter", "changed"],
  ];
  return counts.filter(([amount]) => amount).map(([amount, noun, verb]) => `${formatCounted(amount, noun)} ${verb}`)
    .join(", ") || (basis ? "no change" : "nothing to compare");
}

/** What happened to a phrase: `gone after a compaction`. */
export function eventLabel({ type, reason }: PhraseEvent): string {
  return type === "entered"
    ? type
    : `${type === "left" ? "gone" : "only in a summary"} after ${REASON_LABELS[reason!]}`;
}

function absenceSummary({ maskedIn, looksSecret, unknownIn, callCount }: PhraseReport): string {
  const share = (numbers: number[]): string => `${formatCount(numbers.length)} of ${formatCounted(callCount, "call")}`;
  if (maskedIn.length > 0) {
    return looksSecret
      ? `Cannot tell: it looks like a secret, which the trace masks, and ${share(maskedIn)} sent a masked secret.`
      : `Not found. If it is a secret, it may have been sent: ${share(maskedIn)} sent one that the trace masks.`;
  }
  return unknownIn.length > 0 ? `Not found, but the request of ${share(unknownIn)} is not known.` : "No call sent it.";
}

/** A phrase's life in a sentence or two. */
export function phraseSummary(found: PhraseReport): string {
  const { presentIn, callCount, events, inLatest, unknownIn, sideCalls } = found;
  if (presentIn.length === 0) return absenceSummary(found);
  const last = events.at(-1);
  let latestTurn = callCount;
  while (sideCalls.includes(latestTurn)) latestTurn--;
  const now = unknownIn.includes(latestTurn) && (inLatest || found.maskedIn.includes(latestTurn))
    ? "Whether the model still sees it is not known."
    : !last
    ? "Only side calls held it."
    : !inLatest
    ? `From call ${last.call} on, the model does not see it.`
    : `The model still sees it${last.sighting.role === "summary" ? ", in a summary" : ""}.`;
  return `Sent in ${formatCount(presentIn.length)} of ${formatCounted(callCount, "call")}. ${now}`;
}
