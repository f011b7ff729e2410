/** One line of `deno task bench`: our figure beside a baseline from the same run. */
export interface BenchRow {
  name: string;
  unit: "ms" | "bytes" | "count";
  ours: number;
  baseline: number;
  /** What the baseline is, such as "bare Pi". */
  against: string;
  /** The highest `ours / baseline` that passes. A row without one is only shown. */
  target?: number;
}

/** What each module in `scripts/bench/` exports as `benches`: groups of rows, by a name that the filter can match. */
export type Benches = Record<string, () => Promise<BenchRow[]>>;

/** A row whose target is a fixed budget. */
export function budgetRow(name: string, ours: number, budget: number, unit: BenchRow["unit"] = "ms"): BenchRow {
  return { name, unit, ours, baseline: budget, against: "the budget", target: 1 };
}
