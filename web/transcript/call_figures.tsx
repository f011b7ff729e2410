import type { JSX } from "preact";
import { formatCost, formatElapsed } from "../../features/_shared/format_figures.ts";
import { promptTokens } from "../../features/sessions/read_usage.ts";
import type { CallSummary } from "../../features/trace/types.ts";
import { callDuration } from "../calls/call_text.ts";
import { CacheBadge } from "../explain/cache_badge.tsx";
import { formatCacheShare, formatShort } from "../lib/format.ts";

/** The line under an answer: its model, time, tokens and cost. A step that only leads to tools goes without. */
export function CallFigures({ call }: { call: CallSummary }): JSX.Element {
  const { usage } = call;
  const duration = callDuration(call);
  const figures = call.toolNames.length > 0 || call.kind !== "agent" ? [] : [
    call.model,
    duration !== undefined && formatElapsed(duration),
    usage?.totalTokens && `${formatShort(promptTokens(usage))} in · ${formatShort(usage.output)} out`,
    usage?.cacheRead && `${formatCacheShare(usage)} cached`,
    usage?.cost.total && formatCost(usage.cost.total),
  ];
  return (
    <footer class="entry-figures">
      {figures.filter(Boolean).join(" · ")}
      <CacheBadge call={call} />
    </footer>
  );
}
