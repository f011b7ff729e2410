import { formatCost, formatCount, formatCounted, formatPercent } from "../../_shared/format_figures.ts";
import type { ContextSize, SessionStats, TimeSpent } from "./stats_types.ts";

export const TIME_LABELS: Record<keyof TimeSpent, string> = {
  waitMs: "model wait",
  streamMs: "streaming",
  modelMs: "model wait and streaming",
  toolMs: "tools",
};

export const TIME_KEYS = Object.keys(TIME_LABELS) as (keyof TimeSpent)[];

/** Working time of every kind together. */
export const totalMs = (time: TimeSpent): number => TIME_KEYS.reduce((sum, key) => sum + time[key], 0);

export const TOKEN_KINDS = [
  ["input", "Input"],
  ["cacheRead", "Cache read"],
  ["cacheWrite", "Cache write"],
  ["output", "Output"],
] as const;

const SERIES_LABELS = {
  unrecorded: "not recorded",
  system: "system prompt",
  tool: "tool definitions",
  summary: "summaries",
  user: "user",
  assistant: "assistant",
};

/** A kind of content: `system prompt`, `read results`. */
export function seriesLabel({ role, name }: SessionStats["series"][number]): string {
  return role === "toolResult" ? `${name ?? "tool"} results` : SERIES_LABELS[role];
}

/** A context's size against the window. */
export function sizeLabel({ tokens, estimated, window }: ContextSize): string {
  const share = window ? `, ${formatPercent(tokens, window)} of the ${formatCount(window)}-token window` : "";
  return `${estimated ? "an estimated " : ""}${formatCounted(tokens, "token")}${share}`;
}

/** What was spent outside the session's own figures, if anything. */
export function outsideLabel({ calls, cost }: SessionStats["outsideSession"]): string | undefined {
  if (calls === 0) return undefined;
  return `${formatCounted(calls, "call")} left no record in the session and cost ${
    formatCost(cost)
  }. Pi's totals lack that, unless an extension reported it as part of a sum.`;
}
