import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { formatCount } from "../../features/_shared/format_figures.ts";
import { CAUSE_LABELS } from "../../features/trace/explain/cache_labels.ts";
import { seriesLabel, sizeLabel } from "../../features/trace/explain/stats_labels.ts";
import type { ContextSize, SessionStats } from "../../features/trace/explain/types.ts";
import { formatShort } from "../lib/format.ts";
import { CallChart } from "./call_chart.tsx";
import { shownFor, stack, toColumns } from "./columns.ts";
import { Legend } from "./legend.tsx";
import { Scale } from "./scale.tsx";
import { Section } from "./section.tsx";
import { Shapes } from "./shapes.tsx";

const RESULT_COLORS = 6;
/** A window more than this many times the largest context would flatten the chart, so it starts out of view. */
const MOST_HEADROOM = 3;

function seriesColors(series: SessionStats["series"]): string[] {
  let results = 0;
  return series.map(({ role }) => `var(--chart-${role === "toolResult" ? results++ % RESULT_COLORS : role})`);
}

function describe(size: ContextSize): string {
  const miss = size.miss && `cache miss: ${CAUSE_LABELS[size.miss]}`;
  return [sizeLabel(size), size.compacted && "first after a compaction", miss].filter(Boolean).join(" · ");
}

function Marks({ context, kind }: { context: ContextSize[]; kind: "compacted" | "miss" }): JSX.Element {
  const middle = kind === "miss" ? 0.5 : 0;
  const places = context.flatMap((size, index) =>
    size[kind] ? Math.round(500 * (index + middle) / context.length) : []
  );
  return (
    <>
      {[...new Set(places)].map((at) => <i key={at} class={`explain-mark ${kind}`} style={{ left: `${at / 5}%` }} />)}
    </>
  );
}

/** The size of each agent call's context against the window, stacked by what it is made of. */
export function ContextChart({ stats: { context, series } }: { stats: SessionStats }): JSX.Element {
  const peak = context.reduce((most, size) => Math.max(most, size.tokens), 1);
  const widest = context.reduce((most, size) => Math.max(most, size.window ?? 0), 0);
  const [showsWindow = widest <= peak * MOST_HEADROOM, setShowsWindow] = useState<boolean>();
  const top = 1.05 * Math.max(peak, showsWindow ? widest : 0);
  const colors = seriesColors(series);
  // A marked call stands for its column, so that a click under the mark opens it.
  const rank = ({ tokens, miss, compacted }: ContextSize): number => tokens + (miss || compacted ? peak : 0);
  const columns = useMemo(() => toColumns(context.length, (index) => rank(context[index])), [context]);
  const numbers = useMemo(() => context.map((size) => size.number), [context]);
  const windows = context.flatMap(({ window }, index) =>
    index > 0 && window === context[index - 1].window ? [] : { window, left: 100 * index / context.length }
  );

  const toggle = widest > 0 && (
    <label>
      <input type="checkbox" checked={showsWindow} onChange={() => setShowsWindow(!showsWindow)} /> Scale to the window
    </label>
  );
  return (
    <Section title="Context per call" aside={<>Sizes as reported, parts estimated {toggle}</>}>
      <CallChart
        class="context"
        label="Context size per call"
        numbers={numbers}
        snap={(index) => shownFor(columns, context.length, index)}
        describe={(index) => describe(context[index])}
        legend={(index) => (
          <>
            <Legend
              items={series.map((each, slot) => ({
                color: colors[slot],
                label: seriesLabel(each),
                value: context[index].parts[slot] ? `~${formatCount(context[index].parts[slot])}` : "0",
              }))}
            />
            <p class="explain-key muted">
              <i class="explain-mark compacted" /> compaction <i class="explain-mark miss" /> cache miss
            </p>
          </>
        )}
      >
        <Scale top={top} format={(count) => formatShort(count).replace(".0", "")} />
        <Shapes layers={stack(columns, colors, (index) => context[index].parts, top)} />
        {windows.map(({ window, left }, index) =>
          window && window <= top && (
            <div
              key={left}
              class="explain-window"
              style={{
                bottom: `${100 * window / top}%`,
                left: `${left}%`,
                right: `${100 - (windows[index + 1]?.left ?? 100)}%`,
              }}
            >
              window
            </div>
          )
        )}
        <Marks context={context} kind="compacted" />
        <Marks context={context} kind="miss" />
      </CallChart>
    </Section>
  );
}
