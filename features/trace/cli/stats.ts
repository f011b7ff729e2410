import type { CliCommand } from "../../_shared/cli_command.ts";
import { excerpt } from "../../_shared/excerpt.ts";
import { formatCost, formatCount, formatCounted, formatElapsed, formatPercent } from "../../_shared/format_figures.ts";
import { type Column, formatTable } from "../../_shared/format_table.ts";
import { printJson, printText } from "../../_shared/print.ts";
import { cacheSummary } from "../explain/cache_labels.ts";
import { callsLabel, placeLabel, roleLabel } from "../explain/labels.ts";
import { sessionStats } from "../explain/session_stats.ts";
import { outsideLabel, seriesLabel, sizeLabel, TIME_KEYS, TIME_LABELS, TOKEN_KINDS } from "../explain/stats_labels.ts";
import type { SessionStats, Spending } from "../explain/types.ts";
import { openTrace } from "./open_trace.ts";
import { report, section } from "./text_layout.ts";

const BAR_WIDTH = 30;
const CHART_WIDTH = 60;
const LEVELS = "▁▂▃▄▅▆▇█";

const figure = <Row>(heading: string, cell: (row: Row) => string): Column<Row> => ({ heading, cell, alignRight: true });
const table = <Row>(rows: readonly Row[], columns: Column<Row>[]): string | false =>
  rows.length > 0 && formatTable(rows, columns);

function shares(heading: string, unit: string, all: [string, number][], format: (n: number) => string): string | false {
  const total = all.reduce((sum, [, amount]) => sum + amount, 0);
  return table(all.filter(([, amount]) => amount > 0).sort((a, b) => b[1] - a[1]), [
    { heading, cell: ([name]) => name },
    figure(unit, ([, amount]) => format(amount)),
    figure("SHARE", ([, amount]) => formatPercent(amount, total)),
    { heading: "", cell: ([, amount]) => "█".repeat(Math.round(BAR_WIDTH * amount / total)) },
  ]);
}

function formatTotals({ totals, spending, outsideSession, cache, recurring }: SessionStats): string {
  return section(`Totals: ${formatCost(totals.cost)}, ${formatCounted(totals.tokens.total, "token")}`, [
    `${formatCounted(totals.totalMessages, "message")}: ${formatCount(totals.userMessages)} from the user, ` +
    `${formatCounted(totals.assistantMessages, "answer")}, ${formatCounted(totals.toolResults, "tool result")}`,
    cacheSummary(cache),
    ...recurring.map((block) => `Keeps changing: ${placeLabel(block)}`),
    outsideLabel(outsideSession),
    table<SessionStats["spending"][number]>(spending, [
      { heading: "SPENT ON", cell: (line) => line.name },
      ...TOKEN_KINDS.map(([kind, name]) =>
        figure<Spending>(name.toUpperCase(), ({ tokens }) => formatCount(tokens[kind]))
      ),
      figure("COST", (line) => formatCost(line.cost)),
    ]),
  ]);
}

function formatContext({ context, series }: SessionStats): string[] {
  const last = context.at(-1);
  if (!last) return [];
  const peak = context.reduce((a, b) => b.tokens > a.tokens ? b : a);
  const width = Math.min(CHART_WIDTH, context.length);
  const heights = Array<number>(width).fill(0);
  context.forEach(({ tokens }, index) => {
    const column = Math.floor(index * width / context.length);
    heights[column] = Math.max(heights[column], Math.round((LEVELS.length - 1) * tokens / peak.tokens) || 0);
  });
  const marked = (label: string, numbers: number[]): string | false =>
    numbers.length > 0 && `${label} ${callsLabel(numbers)}`;
  return [
    section("Context size", [
      `call ${context[0].number} ${heights.map((height) => LEVELS[height]).join("")} call ${last.number}`,
      `Largest: ${sizeLabel(peak)}, in call ${peak.number}`,
      marked("Compacted before", context.filter((size) => size.compacted).map((size) => size.number)),
      marked("Cache missed in", context.filter((size) => size.miss).map((size) => size.number)),
    ]),
    section(`Latest context, call ${last.number}: ${sizeLabel(last)}`, [
      shares("PART", "TOKENS (EST.)", series.map((each, slot) => [seriesLabel(each), last.parts[slot]]), formatCount),
    ]),
  ];
}

function formatStats(stats: SessionStats): string {
  return report([
    formatTotals(stats),
    ...formatContext(stats),
    section("Heaviest messages", [table(stats.heaviest, [
      figure("TOKENS (EST.)", (message) => formatCount(message.tokens)),
      figure("FROM CALL", (message) => String(message.firstCall)),
      figure("CALLS", (message) => formatCount(message.calls)),
      { heading: "KIND", cell: roleLabel },
      { heading: "TEXT", cell: (message) => excerpt(message.excerpt, 48) },
    ])]),
    section("Time", [
      shares("SPENT ON", "TIME", TIME_KEYS.map((key) => [TIME_LABELS[key], stats.time[key]]), formatElapsed),
    ]),
    section("Tools", [table(stats.tools, [
      { heading: "TOOL", cell: (tool) => tool.name },
      figure("RUNS", (tool) => formatCount(tool.runs)),
      figure("FAILED", (tool) => formatCount(tool.errors)),
      figure("TIME", (tool) => formatElapsed(tool.ms)),
    ])]),
  ], stats.limits);
}

/** `pi-logbook stats`. */
export const command: CliCommand = {
  usage: "SESSION [--json]",
  help: `The totals are those of Pi's /session. Figures marked EST. are estimated from the length of the text.

  --json  Print everything as JSON, with the context and the times of each call`,
  options: { json: { type: "boolean" } },
  arity: [1, 1],
  run({ positionals: [session], values }) {
    const stats = sessionStats(openTrace(session));
    if (values.json) printJson(stats);
    else printText(formatStats(stats));
  },
};
