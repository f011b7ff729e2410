import type { CliCommand } from "../../_shared/cli_command.ts";
import { excerpt } from "../../_shared/excerpt.ts";
import { formatCost, formatCount, formatElapsed } from "../../_shared/format_figures.ts";
import { type Column, formatTable } from "../../_shared/format_table.ts";
import { printJson, printText } from "../../_shared/print.ts";
import { promptTokens } from "../../sessions/read_usage.ts";
import type { Usage } from "../../sessions/types.ts";
import { sourceLabel, unlistedCostLabel } from "../explain/call_labels.ts";
import { sumSpending } from "../explain/sum_spending.ts";
import type { CallSummary } from "../types.ts";
import { openTrace } from "./open_trace.ts";

const figure = (heading: string, format: (usage: Usage) => string): Column<CallSummary> => ({
  heading,
  alignRight: true,
  cell: ({ usage }) => usage ? format(usage) : "",
});

const COLUMNS: Column<CallSummary>[] = [
  { heading: "#", alignRight: true, cell: (call) => String(call.number) },
  { heading: "KIND", cell: (call) => call.kind },
  { heading: "STATUS", cell: (call) => call.status },
  { heading: "SOURCE", cell: sourceLabel },
  { heading: "MODEL", cell: (call) => call.model ?? "" },
  figure("IN", (usage) => formatCount(promptTokens(usage))),
  figure("CACHED", (usage) => formatCount(usage.cacheRead)),
  figure("OUT", (usage) => formatCount(usage.output)),
  figure("COST", (usage) => formatCost(usage.cost.total)),
  {
    heading: "TIME",
    alignRight: true,
    cell: (call) => call.endedAt === undefined ? "" : formatElapsed(call.endedAt - call.startedAt),
  },
  { heading: "ABOUT", cell: (call) => excerpt(call.error ?? (call.toolNames.join(", ") || call.prompt) ?? "", 48) },
];

/** `pi-logbook calls`. */
export const command: CliCommand = {
  usage: "SESSION [--json]",
  help: `Calls are numbered in time order. ABOUT is the error, else the tools called, else the prompt.

  --json  Print every field of each call, as a JSON array`,
  options: { json: { type: "boolean" } },
  arity: [1, 1],
  run({ positionals: [session], values }) {
    const trace = openTrace(session);
    const { calls } = trace;
    if (values.json) return printJson(calls.map((call) => ({ ...call, model: call.model ?? null })));
    printText(calls.length > 0 ? formatTable(calls, COLUMNS) : "The session has no model calls.");
    const unlisted = unlistedCostLabel(sumSpending(trace).totals.cost, calls);
    if (unlisted) printText(`\n${unlisted}`);
  },
};
