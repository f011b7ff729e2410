import { isRecord } from "../_shared/is_record.ts";
import type { Usage } from "./types.ts";

const amount = (value: unknown): number => typeof value === "number" && Number.isFinite(value) ? value : 0;

/** Stored usage with every figure present, or `undefined` when there is none. */
export function readUsage(stored: unknown): Usage | undefined {
  if (!isRecord(stored)) return undefined;
  const cost = isRecord(stored.cost) ? stored.cost : {};
  return {
    input: amount(stored.input),
    output: amount(stored.output),
    cacheRead: amount(stored.cacheRead),
    cacheWrite: amount(stored.cacheWrite),
    totalTokens: amount(stored.totalTokens),
    cost: {
      input: amount(cost.input),
      output: amount(cost.output),
      cacheRead: amount(cost.cacheRead),
      cacheWrite: amount(cost.cacheWrite),
      total: amount(cost.total),
    },
  };
}
