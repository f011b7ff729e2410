import type { JSX } from "preact";
import { formatCost, formatCount, formatCounted, formatElapsed } from "../../features/_shared/format_figures.ts";
import { promptTokens } from "../../features/sessions/read_usage.ts";
import type { CallSummary } from "../../features/trace/types.ts";
import { formatCacheShare, formatMoment } from "../lib/format.ts";
import { callDuration } from "./call_text.ts";

/** A call's model, timing, tokens and cost, and its error if it failed. */
export function CallFacts({ call }: { call: CallSummary }): JSX.Element {
  const { usage, firstTokenAt, startedAt } = call;
  const duration = callDuration(call);
  const about = [
    [call.provider, call.model].filter(Boolean).join("/"),
    call.api,
    call.thinkingLevel && `thinking ${call.thinkingLevel}`,
    call.stopReason && `stop reason ${call.stopReason}`,
    startedAt > 0 && formatMoment(startedAt),
    call.masked > 0 && `${formatCounted(call.masked, "secret")} masked`,
  ];
  const figures = Object.entries({
    "First token": firstTokenAt !== undefined && formatElapsed(firstTokenAt - startedAt),
    "Duration": duration !== undefined && formatElapsed(duration),
    "Prompt": usage && formatCount(promptTokens(usage)),
    "Cache read": usage && `${formatCount(usage.cacheRead)} · ${formatCacheShare(usage)}`,
    "Cache write": usage && formatCount(usage.cacheWrite),
    "Output": usage && formatCount(usage.output),
    "Cost": usage && formatCost(usage.cost.total),
  });
  return (
    <div class="call-facts">
      <p class="muted">{about.filter(Boolean).join(" · ")}</p>
      <dl>
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value || "–"}</dd>
          </div>
        ))}
      </dl>
      {call.error && <p class="ending error">{call.error}</p>}
    </div>
  );
}
