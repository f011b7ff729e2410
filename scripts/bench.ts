// Runs the benches in scripts/bench/ whose "file/name" holds one of the arguments, and fails on a missed target.
import { readdirSync } from "node:fs";
import { errorMessage } from "../features/_shared/error_message.ts";
import { formatBytes, formatCount } from "../features/_shared/format_figures.ts";
import { formatTable } from "../features/_shared/format_table.ts";
import type { Benches, BenchRow } from "./support/bench_row.ts";

const FORMATS: Record<BenchRow["unit"], (value: number) => string> = {
  ms: (ms) => `${ms < 100 ? ms.toPrecision(3) : formatCount(ms)} ms`,
  bytes: formatBytes,
  count: formatCount,
};

const ratio = ({ ours, baseline }: BenchRow): number => ours / baseline;
const isMissed = (row: BenchRow): boolean => row.target !== undefined && !(ratio(row) <= row.target);

function formatRows(rows: BenchRow[]): string {
  return formatTable(rows, [
    { heading: "Measure", cell: (row) => row.name },
    { heading: "Ours", cell: (row) => FORMATS[row.unit](row.ours), alignRight: true },
    { heading: "Baseline", cell: (row) => FORMATS[row.unit](row.baseline), alignRight: true },
    { heading: "Against", cell: (row) => row.against },
    { heading: "Ratio", cell: (row) => `${ratio(row).toFixed(3)}×`, alignRight: true },
    { heading: "Target", cell: (row) => row.target === undefined ? "" : `${row.target}×`, alignRight: true },
    { heading: "", cell: (row) => row.target === undefined ? "" : isMissed(row) ? "MISSED" : "ok" },
  ]);
}

const folder = new URL("./bench/", import.meta.url);
const failed: string[] = [];
let started = 0;
for (const file of readdirSync(folder).filter((name) => name.endsWith(".ts")).sort()) {
  const { benches = {} }: { benches?: Benches } = await import(new URL(file, folder).href);
  for (const [name, run] of Object.entries(benches)) {
    const title = `${file.slice(0, -".ts".length)}/${name}`;
    if (Deno.args.length > 0 && !Deno.args.some((filter) => title.includes(filter))) continue;
    started++;
    console.log(title);
    try {
      const rows = await run();
      // Printed at once, so that a long run which is stopped keeps what it has measured.
      console.log(`${formatRows(rows)}\n`);
      if (rows.some(isMissed)) failed.push(title);
    } catch (error) {
      console.error(`Cannot run "${title}": ${errorMessage(error)}`);
      failed.push(title);
    }
  }
}
if (started === 0) {
  console.error(`Cannot run the benches: no name holds "${Deno.args.join('" or "')}"`);
  Deno.exit(2);
}
if (failed.length > 0) {
  console.error(`Missed a target or did not run:\n  ${failed.join("\n  ")}`);
  Deno.exit(1);
}
