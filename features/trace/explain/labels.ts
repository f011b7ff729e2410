import type { CallCache, MissCause } from "./cache_types.ts";
import type { PhraseEvent } from "./find_phrase.ts";
import type { SessionStats, TimeSpent } from "./stats_types.ts";

// The words that the command line and the viewer share.

export const CAUSE_LABELS: Record<MissCause, string> = {
  system_prompt: "system prompt changed",
  tools: "tools changed",
  edited_history: "history edited",
  compaction: "compaction",
  branch: "branch",
  model: "model changed",
  thinking_level: "thinking level changed",
  idle: "idle too long",
  unknown: "cause unknown",
};

export const VERDICT_LABELS: Record<CallCache["verdict"], string> = {
  hit: "Cache hit",
  miss: "Cache miss",
  first: "Nothing was cached yet",
  side: "No verdict: a side call is no turn of the conversation",
  unreported: "No verdict: the provider reported no cache figures",
};

export const EVENT_LABELS: Record<PhraseEvent["type"], string> = {
  entered: "Entered",
  carried: "Only in a summary",
  left: "Gone",
};

export const TIME_LABELS: Record<keyof TimeSpent, string> = {
  waitMs: "waiting for the model",
  streamMs: "streaming",
  modelMs: "waiting or streaming",
  toolMs: "tools",
};

type Named = SessionStats["series"][number];

/** A kind of content: `system prompt`, `read results`. */
export function seriesLabel({ role, name }: Named): string {
  if (role === "toolResult") return `${name ?? "tool"} results`;
  const unrecorded = "prompt and tools (not recorded)";
  const labels = { unrecorded, system: "system prompt", tool: "tool definitions", summary: "summaries" };
  return role === "user" || role === "assistant" ? role : labels[role];
}

/** What a message is: `user`, `read result`. */
export function roleLabel({ role, name }: Named): string {
  return role === "toolResult" ? `${name ?? "tool"} result` : role === "tool" ? "tool definitions" : role;
}

/** A place in a request: `system prompt, section "rules"`, `message 4 (read result)`. */
export function placeLabel(place: Named & { position?: number }): string {
  const { role, name, position } = place;
  if (position !== undefined) return `message ${position} (${roleLabel(place)})`;
  if (role === "system") return name ? `system prompt, section "${name}"` : "system prompt";
  return role === "tool" ? `definition of tool "${name}"` : `${roleLabel(place)} messages`;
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

/** A share as a whole percentage. */
export const percent = (part: number, whole: number): string => `${whole ? Math.round(100 * part / whole) : 0}%`;
