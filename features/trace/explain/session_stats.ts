import type { Trace } from "../types.ts";
import type { CacheReport } from "./cache_types.ts";
import { explainCache } from "./explain_cache.ts";
import { measureContext } from "./measure_context.ts";
import { measureTime } from "./measure_time.ts";
import type { SessionStats } from "./stats_types.ts";
import { sumSpending } from "./sum_spending.ts";

const RECONSTRUCTED_TIMES = "The times of reconstructed calls are estimated from the session's timestamps, which do " +
  "not tell waiting from streaming. The file does not give the context window.";

/**
 * What fills a session's context, call by call, and where its time and money went. The totals are those of Pi's
 * `/session`; the make-up of a context is an estimate. Needs no permission.
 *
 * @example
 * ```ts
 * import { findSession } from "@pi-logbook/pi-logbook/sessions";
 * import { readTrace, sessionStats } from "@pi-logbook/pi-logbook/trace";
 *
 * const { totals, heaviest } = sessionStats(readTrace(findSession("demo")));
 * console.log(totals.cost, heaviest[0].excerpt);
 * ```
 */
export function sessionStats(trace: Trace): SessionStats {
  return statsWithCache(trace, explainCache(trace));
}

/** {@linkcode sessionStats}, for a caller that has the cache report already. */
export function statsWithCache(trace: Trace, cache: CacheReport): SessionStats {
  const hasReconstructed = trace.calls.some((call) => call.source === "reconstructed");
  return {
    ...sumSpending(trace),
    cache: cache.totals,
    recurring: cache.recurring,
    ...measureContext(trace, cache),
    ...measureTime(trace, cache),
    limits: hasReconstructed ? [...cache.limits, RECONSTRUCTED_TIMES] : cache.limits,
  };
}
