import type { JSX } from "preact";
import { formatCost, formatCount, formatElapsed } from "../../features/_shared/format_figures.ts";
import { recurringLabel } from "../../features/trace/explain/cache_labels.ts";
import { placeLabel, roleLabel } from "../../features/trace/explain/labels.ts";
import { outsideLabel, TOKEN_KINDS } from "../../features/trace/explain/stats_labels.ts";
import type { HeavyMessage, SessionStats, ToolUse } from "../../features/trace/explain/types.ts";
import { useAnswer } from "../session/use_answer.ts";
import { Empty } from "../ui/empty.tsx";
import { Pending } from "../ui/pending.tsx";
import { CallLink } from "./call_link.tsx";
import { ContextChart } from "./context_chart.tsx";
import { CostChart } from "./cost_chart.tsx";
import { DepartureQuote } from "./departure_quote.tsx";
import { Limits } from "./limits.tsx";
import { OverviewTiles } from "./overview_tiles.tsx";
import { Table, type TableColumn } from "./table.tsx";
import { TimelineChart } from "./timeline_chart.tsx";
import { useSettledCount } from "./use_settled_count.ts";

type SpendingLine = SessionStats["spending"][number];

const HEAVIEST: TableColumn<HeavyMessage>[] = [
  ["Tokens", (message) => `~${formatCount(message.tokens)}`, "figure"],
  ["Kind", roleLabel],
  ["Text", (message) => message.excerpt, "wide"],
  ["Entered in", (message) => <CallLink number={message.firstCall} tab="changes" />, "figure"],
  ["Times sent", (message) => formatCount(message.calls), "figure"],
];

const SPENDING: TableColumn<SpendingLine>[] = [
  ["Spent on", (line) => line.name, "wide"],
  ...TOKEN_KINDS.map((
    [kind, name],
  ): TableColumn<SpendingLine> => [name, (line) => formatCount(line.tokens[kind]), "figure"]),
  ["Cost", (line) => formatCost(line.cost), "figure"],
];

const TOOLS: TableColumn<ToolUse>[] = [
  ["Tool", (tool) => tool.name, "wide"],
  ["Runs", (tool) => formatCount(tool.runs), "figure"],
  ["Failed", (tool) => formatCount(tool.errors), "figure"],
  ["Time", (tool) => formatElapsed(tool.ms), "figure"],
];

/** What fills the context, and where time and money went. */
export function OverviewTab(): JSX.Element {
  const { data: stats, error } = useAnswer("stats", {}, [useSettledCount()]);
  if (!stats) return <Pending error={error} />;
  if (stats.timeline.length === 0) {
    return <Empty title="No model calls yet">Send Pi a prompt to see its figures.</Empty>;
  }
  return (
    <div class="explain explain-page">
      <OverviewTiles stats={stats} />
      {stats.recurring.map((block) => (
        <div key={block.calls[0]} class="explain-cache">
          <strong>Keeps changing: {placeLabel(block)}</strong>
          <p>
            {recurringLabel(block)} <CallLink number={block.calls.at(-1)!} tab="changes">The latest change</CallLink>:
          </p>
          <DepartureQuote departure={block.latest} />
        </div>
      ))}
      {stats.context.length > 0 && <ContextChart stats={stats} />}
      <Table title="Heaviest messages" aside="Estimated" rows={stats.heaviest} columns={HEAVIEST} />
      <TimelineChart stats={stats} />
      <Table title="Tools" rows={stats.tools} columns={TOOLS} />
      <CostChart stats={stats} />
      <Table title="Spending" aside="As in Pi's /session" rows={stats.spending} columns={SPENDING} />
      <Limits limits={[outsideLabel(stats.outsideSession) ?? [], stats.limits].flat()} />
    </div>
  );
}
