import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { CliCommand, CliInput } from "../../_shared/cli_command.ts";
import { confirm } from "../../_shared/confirm.ts";
import { formatBytes, formatCounted } from "../../_shared/format_figures.ts";
import { type Column, formatTable } from "../../_shared/format_table.ts";
import { parseDuration } from "../../_shared/parse_duration.ts";
import { printJson, printNote, printText } from "../../_shared/print.ts";
import { terminalLine } from "../../_shared/terminal_text.ts";
import { applyPrune } from "../prune/apply_prune.ts";
import { planPrune } from "../prune/plan_prune.ts";
import type { KeptFile, PrunableTrace, PrunePlan, PruneResult } from "../prune/types.ts";
import { isLeaseName } from "../store/trace_liveness.ts";
import { formatDate } from "./format_date.ts";

const COLUMNS: Column<PrunableTrace>[] = [
  { heading: "SIZE", alignRight: true, cell: ({ bytes }) => formatBytes(bytes) },
  { heading: "LAST WRITTEN", cell: ({ modifiedAt }) => formatDate(modifiedAt) },
  { heading: "TRACE", cell: ({ file, hasSession }) => hasSession ? file : `${file} (its session is gone)` },
];

const total = (traces: PrunableTrace[]): string =>
  `${formatCounted(traces.length, "trace")} (${formatBytes(traces.reduce((sum, { bytes }) => sum + bytes, 0))})`;
const explained = (action: string, files: KeptFile[]): string[] =>
  files.map(({ file, reason }) => terminalLine(`${action} "${file}": ${reason}`));

function planFor({ values }: CliInput): Promise<PrunePlan> {
  const age = values["older-than"];
  if (typeof age !== "string") return planPrune();
  // Meant as months and read as minutes, it would remove nearly everything.
  if (/^[\d.]+ ?m$/i.test(age.normalize("NFKC").trim())) {
    throw new Error(`Cannot read "${age}" as an age: m could be minutes or months. Write it like 180d or 6min`);
  }
  return planPrune({ olderThanMs: parseDuration(age, "30d, 12h or 2w") });
}

function formatPlan({ traces, kept }: PrunePlan): string {
  return [traces.length > 0 ? formatTable(traces, COLUMNS) : "No trace to remove.", ...explained("Keeping", kept)]
    .join("\n");
}

async function isAgreed(traces: PrunableTrace[]): Promise<boolean> {
  const answer = await confirm(`Remove ${total(traces)}?`);
  if (answer !== undefined) return answer;
  throw new Error(`Cannot ask before removing ${total(traces)}: there is no terminal. Add --yes to remove them`);
}

/** `pi-logbook prune`. */
export const command: CliCommand = {
  usage: "[--older-than 30d] [--dry-run] [--yes] [--json]",
  help: `Lists the traces of the current project and of every project that has a session, asks, and removes them.
It never removes a Pi session, a trace that a running Pi has open, or one that pi-trace-viewer wrote to.

  --older-than AGE  Only traces last written longer ago than this, such as 30d, 12h or 2w
  --dry-run         List them and remove nothing
  -y, --yes         Do not ask
  --json            Print {traces, kept, removed, failed}`,
  options: {
    "older-than": { type: "string" },
    "dry-run": { type: "boolean" },
    yes: { type: "boolean", short: "y" },
    json: { type: "boolean" },
  },
  arity: [0, 0],
  async writes(input) {
    if (input.values["dry-run"]) return [];
    const files = (await planFor(input)).traces.map(({ file }) => file);
    const leases = [...new Set(files.map((file) => dirname(file)))].flatMap((folder) =>
      readdirSync(folder).filter(isLeaseName).map((name) => join(folder, name))
    );
    return [...files, ...leases];
  },
  async run(input) {
    const { json, yes, "dry-run": isDryRun } = input.values;
    const plan = await planFor(input);
    const { traces } = plan;
    const mayRemove = traces.length > 0 && !isDryRun;
    if (!json) printText(formatPlan(plan));
    else if (mayRemove && !yes) printNote(formatPlan(plan));
    const result: PruneResult = await applyPrune({
      traces: mayRemove && (yes || await isAgreed(traces)) ? traces : [],
    });
    if (json) printJson({ traces, ...result, kept: [...plan.kept, ...result.kept] });
    else if (mayRemove) {
      printText([...explained("Keeping", result.kept), `Removed ${total(result.removed)}.`].join("\n"));
    } else if (traces.length > 0) printText(`Would remove ${total(traces)}.`);
    for (const line of explained("pi-logbook: Cannot remove", result.failed)) printNote(line);
    return result.failed.length > 0 ? 1 : 0;
  },
};
