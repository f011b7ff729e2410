import type { JSX } from "preact";
import { formatCost } from "../../features/_shared/format_figures.ts";
import type { SessionStats } from "../../features/trace/explain/types.ts";
import { CallChart } from "./call_chart.tsx";
import { shownFor, stack, toColumns } from "./columns.ts";
import { Legend } from "./legend.tsx";
import { Scale } from "./scale.tsx";
import { Section } from "./section.tsx";
import { Shapes } from "./shapes.tsx";

const KEY = [
  { color: "var(--chart-cost)", label: "cost" },
  { color: "var(--chart-miss)", label: "of which a cache miss, estimated" },
];

/** What each call cost, and how much of that a cache miss added. */
export function CostChart({ stats: { timeline } }: { stats: SessionStats }): JSX.Element | null {
  const top = 1.05 * timeline.reduce((most, call) => Math.max(most, call.cost), 0);
  if (top === 0) return null;
  const columns = toColumns(timeline.length, (index) => timeline[index].cost);

  function amounts(index: number): number[] {
    const { cost, missCost = 0 } = timeline[index];
    return [cost - missCost, missCost];
  }

  function describe(index: number): string {
    const { cost, missCost } = timeline[index];
    return formatCost(cost) + (missCost ? `, of which about ${formatCost(missCost)} for a cache miss` : "");
  }

  return (
    <Section title="Cost per call">
      <CallChart
        class="cost"
        label="Cost per call"
        numbers={timeline.map((call) => call.number)}
        snap={(index) => shownFor(columns, timeline.length, index)}
        describe={describe}
        legend={() => timeline.some((call) => call.missCost) && <Legend items={KEY} />}
      >
        <Scale top={top} format={(dollars) => `$${dollars}`} />
        <Shapes layers={stack(columns, KEY.map(({ color }) => color), amounts, top)} />
      </CallChart>
    </Section>
  );
}
