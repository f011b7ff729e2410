import type { JSX } from "preact";
import {
  formatCost,
  formatCount,
  formatCounted,
  formatElapsed,
  formatPercent,
} from "../../features/_shared/format_figures.ts";
import { totalMs } from "../../features/trace/explain/stats_labels.ts";
import type { SessionStats } from "../../features/trace/explain/types.ts";

function missesLabel({ judged, misses, extraCost }: SessionStats["cache"]): string {
  if (misses === 0) return judged ? "no misses" : "no verdict";
  return formatCounted(misses, "miss", "misses") + (extraCost ? `, about ${formatCost(extraCost)}` : "");
}

/** A session's headline figures. */
export function OverviewTiles({ stats }: { stats: SessionStats }): JSX.Element {
  const { totals: { tokens, cost, userMessages, toolCalls }, cache, context, time, timeline } = stats;
  const latest = context.at(-1);
  const tiles = [
    ["Cost", formatCost(cost), `${formatCounted(timeline.length, "call")}, ${formatCounted(userMessages, "prompt")}`],
    ["Tokens", formatCount(tokens.total), `${formatCount(tokens.output)} generated`],
    ["Read from cache", formatPercent(tokens.cacheRead, tokens.total - tokens.output), missesLabel(cache)],
    [
      "Latest context",
      latest ? (latest.estimated ? "~" : "") + formatCount(latest.tokens) : "–",
      latest?.window ? `${formatPercent(latest.tokens, latest.window)} of the window` : "tokens",
    ],
    ["Working time", formatElapsed(totalMs(time)), formatCounted(toolCalls, "tool call")],
  ];
  return (
    <dl class="explain-tiles">
      {tiles.map(([name, figure, remark]) => (
        <div key={name}>
          <dt class="muted">{name}</dt>
          <dd class="headline">{figure}</dd>
          <dd class="muted">{remark}</dd>
        </div>
      ))}
    </dl>
  );
}
