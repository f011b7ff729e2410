import type { JSX } from "preact";
import { formatElapsed, formatPercent } from "../../features/_shared/format_figures.ts";
import { TIME_KEYS, TIME_LABELS, totalMs } from "../../features/trace/explain/stats_labels.ts";
import type { SessionStats } from "../../features/trace/explain/types.ts";
import { CallChart } from "./call_chart.tsx";
import { Legend } from "./legend.tsx";
import { Section } from "./section.tsx";
import { type Box, Shapes } from "./shapes.tsx";

const LANE_NAMES = { waitMs: "wait", streamMs: "stream", modelMs: "model", toolMs: "tools" };

/** The session's working time from left to right, with a lane each for model wait, streaming and tools. */
export function TimelineChart({ stats: { timeline, time } }: { stats: SessionStats }): JSX.Element | null {
  const total = totalMs(time);
  if (total === 0) return null;
  const lanes = TIME_KEYS.filter((key) => time[key] > 0);
  const layers = lanes.map((key) => ({ color: `var(--chart-${key})`, boxes: [] as Box[] }));
  const laneTop = (lane: number): number => 1 - lane / lanes.length;
  const edges = [0];
  for (const call of timeline) {
    let at = edges.at(-1)!;
    lanes.forEach((key, lane) => {
      if (call[key]) layers[lane].boxes.push([at, at += call[key] / total, laneTop(lane + 0.86), laneTop(lane + 0.14)]);
    });
    edges.push(at);
  }

  function describe(index: number): string {
    const call = timeline[index];
    const spent = lanes.filter((key) => call[key] > 0).map((key) => `${TIME_LABELS[key]} ${formatElapsed(call[key])}`);
    return [call.kind !== "agent" && call.kind.replace("_", " "), ...spent].filter(Boolean).join(" · ");
  }

  const legend = lanes.map((key, lane) => ({
    color: layers[lane].color,
    label: `${TIME_LABELS[key]}, in all`,
    value: `${formatElapsed(time[key])} (${formatPercent(time[key], total)})`,
  }));
  return (
    <Section title="Timeline" aside="Idle time is left out">
      <CallChart
        class="timeline"
        label="Timeline of model wait, streaming and tools"
        numbers={timeline.map((call) => call.number)}
        edges={edges}
        ends={["0", formatElapsed(total)]}
        describe={describe}
        legend={() => <Legend items={legend} />}
      >
        {lanes.map((key, lane) => (
          <div key={key} class="explain-tick" style={{ bottom: `${100 * laneTop(lane + 0.5)}%` }}>
            <span>{LANE_NAMES[key]}</span>
          </div>
        ))}
        <Shapes layers={layers} />
      </CallChart>
    </Section>
  );
}
