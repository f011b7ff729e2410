import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { type ProcessOptions, runOrThrow } from "./start_process.ts";
import { createTempFolder } from "./temp_folder.ts";

/** What a Node process used from its start to its exit, all threads included. */
export type ProcessUsage = Record<"cpuMs" | "peakBytes" | "wallMs", number>;

/** Measures the Node process that `run` starts with the given variables and sees to its end. */
export async function measureUsage(run: (env: Record<string, string>) => Promise<unknown>): Promise<ProcessUsage> {
  using folder = createTempFolder();
  const file = join(folder.path, "usage.json");
  const preload = JSON.stringify(join(import.meta.dirname!, "report_usage.cjs"));
  const wallMs = await timeMs(() => run({ NODE_OPTIONS: `--require ${preload}`, PI_LOGBOOK_USAGE_FILE: file }));
  return { ...JSON.parse(readFileSync(file, "utf8")), wallMs };
}

/** Measures `node ARGS`, which must succeed. */
export function measureNode(args: readonly string[], options: ProcessOptions = {}): Promise<ProcessUsage> {
  const { cwd, env = process.env } = options;
  return measureUsage((probe) => runOrThrow(["node", ...args], { cwd, env: { ...env, ...probe } }));
}

/** The wall time of some work, in milliseconds. */
export async function timeMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Runs the contenders in turn, round after round, so that a busy moment hurts them alike. Gives each one's median: of
 * its number, or of each field of its record.
 */
export async function interleavedMedians<Name extends string, Figures extends number | Record<string, number>>(
  rounds: number,
  contenders: Record<Name, () => Figures | Promise<Figures>>,
): Promise<Record<Name, Figures>> {
  const runs = (Object.keys(contenders) as Name[]).map((name) => ({ name, samples: [] as Figures[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { name, samples } of round % 2 ? runs.toReversed() : runs) samples.push(await contenders[name]());
  }
  const middle = (samples: Figures[]): unknown => {
    if (typeof samples[0] === "number") return median(samples as number[]);
    const records = samples as Record<string, number>[];
    return Object.fromEntries(Object.keys(records[0]).map((key) => [key, median(records.map((each) => each[key]))]));
  };
  return Object.fromEntries(runs.map(({ name, samples }) => [name, middle(samples)])) as Record<Name, Figures>;
}
