import { formatCost, formatCount, formatCounted, formatPercent } from "../../_shared/format_figures.ts";
import type { CacheReport, CallCache, MissCause, RecurringChange } from "./cache_types.ts";
import { callsLabel, placeLabel } from "./labels.ts";

export const CAUSE_LABELS: Record<MissCause, string> = {
  system_prompt: "system prompt changed",
  tools: "tools changed",
  edited_history: "history edited",
  compaction: "compaction",
  branch: "branch changed",
  model: "model changed",
  thinking_level: "thinking level changed",
  idle: "idle too long",
  unknown: "cause unknown",
};

/** The price of a miss. */
export const costLabel = (extraCost: number | null): string =>
  extraCost === null ? "at an unknown price" : `an estimated ${formatCost(extraCost)} extra`;

/** A session's use of the cache in a sentence. */
export function cacheSummary({ judged, misses, missedTokens, extraCost }: CacheReport["totals"]): string {
  if (judged === 0) return "No verdict on the cache: no call has both cache figures and an earlier call to reuse.";
  const calls = `${formatCounted(judged, "call")} that could reuse the cache`;
  if (misses === 0) return `No cache miss in ${calls}.`;
  return `${formatCounted(misses, "miss", "misses")} in ${calls}: ${formatCount(missedTokens)} tokens paid for again, ${
    costLabel(extraCost)
  }.`;
}

/** How often a block changed, and what that cost. */
export function recurringLabel({ calls, missedIn, extraCost }: RecurringChange): string {
  const harm = missedIn.length
    ? `That caused ${formatCounted(missedIn.length, "miss", "misses")}, ${costLabel(extraCost)}.`
    : "No reported miss comes from that so far.";
  return `It changed ${formatCounted(calls.length, "time")}, in ${callsLabel(calls, 6)}. ${harm}`;
}

/** What the provider reported of a call. */
export function reportedLabel({ reported }: CallCache): string {
  if (!reported) return "No usage";
  const { prompt, cacheRead, cacheWrite } = reported;
  const written = cacheWrite ? `, ${formatCount(cacheWrite)} written to it` : "";
  return `${formatCount(cacheRead)} of ${formatCount(prompt)} tokens read from the cache (${
    formatPercent(cacheRead, prompt)
  })${written}`;
}

/** How a call's request compares with the earlier ones. */
export function prefixLabel({ prefix, departure }: CallCache): string {
  if (!prefix) return "No earlier request to compare it with";
  if (!departure) return `Starts with all of call ${prefix.call}, unchanged`;
  const where = `differs in ${placeLabel(departure)}`;
  return departure.from === prefix.call
    ? `Follows call ${prefix.call} for an estimated ${formatCounted(prefix.tokens, "token")}, then ${where}`
    : `Starts with all of call ${prefix.call}; against the later call ${departure.from}, it ${where}`;
}
