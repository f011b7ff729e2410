import type { CallSummary } from "../types.ts";
import type { CacheMiss } from "./cache_types.ts";
import { modelName } from "./model_name.ts";

/** Makes the function that prices tokens that a call paid for in full and could have read from the cache. */
export function createMissCost(calls: readonly CallSummary[]): (call: CallSummary, tokens: number) => number | null {
  // A call that read nothing does not show the price of reading, but another call to its model may.
  const readPrices = new Map<string, number>();
  for (const call of calls) {
    if (call.usage?.cacheRead) readPrices.set(modelName(call), call.usage.cost.cacheRead / call.usage.cacheRead);
  }
  return (call, tokens) => {
    const { input, cacheRead, cacheWrite, cost } = call.usage!;
    const paid = (cost.input + cost.cacheWrite) / (input + cacheWrite);
    const listed = call.modelFacts?.prices;
    if (!(paid > 0)) return listed && !cost.total ? 0 : null;
    const read = cacheRead
      ? cost.cacheRead / cacheRead
      : listed
      ? listed.cacheRead / 1e6
      : readPrices.get(modelName(call));
    return tokens * Math.max(0, paid - (read ?? 0));
  };
}

/** A sum of costs with one more. It is unknown only while all of them are. */
export const addCost = (sum: number | null, { extraCost }: CacheMiss): number | null =>
  extraCost === null ? sum : (sum ?? 0) + extraCost;
