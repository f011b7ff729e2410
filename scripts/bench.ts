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

const folder = new URL("./bench/", import.meta.url);
const rows: (BenchRow & { group: string })[] = [];
let broken = 0;
for (const file of readdirSync(folder).filter((name) => name.endsWith(".ts")).sort()) {
  const { benches = {} }: { benches?: Benches } = await import(new URL(file, folder).href);
  for (const [name, run] of Object.entries(benches)) {
    const title = `${file.slice(0, -".ts".length)}/${name}`;
    if (Deno.args.length > 0 && !Deno.args.some((filter) => title.includes(filter))) continue;
    console.error(`Running ${title}`);
    try {
      rows.push(...(await run()).map((row, index) => ({ ...row, group: index === 0 ? title : "" })));
    } catch (error) {
      console.error(`Cannot run "${title}": ${errorMessage(error)}`);
      broken++;
    }
  }
}
if (rows.length + broken === 0) {
  console.error(`Cannot run the benches: no name holds "${Deno.args.join('" or "')}"`);
  Deno.exit(2);
}

console.log(formatTable(rows, [
  { heading: "Bench", cell: (row) => row.group },
  { heading: "Measure", cell: (row) => row.name },
  { heading: "Ours", cell: (row) => FORMATS[row.unit](row.ours), alignRight: true },
  { heading: "Baseline", cell: (row) => FORMATS[row.unit](row.baseline), alignRight: true },
  { heading: "Against", cell: (row) => row.against },
  { heading: "Ratio", cell: (row) => `${ratio(row).toFixed(ratio(row) < 0.1 ? 3 : 2)}×`, alignRight: true },
  { heading: "Target", cell: (row) => row.target === undefined ? "" : `${row.target}×`, alignRight: true },
  { heading: "", cell: (row) => row.target === undefined ? "" : isMissed(row) ? "MISSED" : "ok" },
]));
Deno.exit(broken > 0 || rows.some(isMissed) ? 1 : 0);
