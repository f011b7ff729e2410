import { diffCalls } from "../explain/diff_calls.ts";
import { explainCache } from "../explain/explain_cache.ts";
import { findPhrase } from "../explain/find_phrase.ts";
import { toRanges } from "../explain/labels.ts";
import { statsWithCache } from "../explain/session_stats.ts";
import type * as Answers from "../explain/types.ts";
import type { Trace } from "../types.ts";
import { readRequests } from "./read_requests.ts";
import { callNumber, checkPhrase, type Query, type SessionRoutes } from "./route_query.ts";

/** The calls that missed the cache, as ranges by cause, which stays small however many there are. */
export type MissRanges = [Answers.MissCause, [number, number][]][];

/** A call's use of the cache, and the recurring change that it is part of. */
export type CacheAnswer = Answers.CallCache & { recurring?: Answers.RecurringChange };

// A trace's list of calls is replaced whenever a call changes.
const reports = new WeakMap<Trace["calls"], Answers.CacheReport>();

function cacheReport(trace: Trace): Answers.CacheReport {
  if (!reports.has(trace.calls)) reports.set(trace.calls, explainCache(trace));
  return reports.get(trace.calls)!;
}

/** The questions behind the Changes tab, the cache badges and card, Find and the Overview. */
export const EXPLAIN_ROUTES = {
  changes: (trace: Trace, { call, from }: Query): Answers.CallDiff =>
    diffCalls(trace, { to: callNumber(trace, call), from: from ? callNumber(trace, from) : undefined }),

  async misses(trace: Trace): Promise<MissRanges> {
    await readRequests(trace);
    const byCause = new Map<Answers.MissCause, number[]>();
    for (const { number, miss } of cacheReport(trace).calls) {
      if (miss && !byCause.get(miss.cause)?.push(number)) byCause.set(miss.cause, [number]);
    }
    return [...byCause].map(([cause, numbers]) => [cause, toRanges(numbers)]);
  },

  async cache(trace: Trace, { call }: Query): Promise<CacheAnswer> {
    await readRequests(trace);
    const number = callNumber(trace, call);
    const { calls, recurring } = cacheReport(trace);
    return { ...calls[number - 1], recurring: recurring.find((block) => block.calls.includes(number)) };
  },

  async find(trace: Trace, { q = "" }: Query): Promise<Answers.PhraseReport> {
    checkPhrase(q);
    await readRequests(trace);
    return findPhrase(trace, q);
  },

  async stats(trace: Trace): Promise<Answers.SessionStats> {
    await readRequests(trace);
    return statsWithCache(trace, cacheReport(trace));
  },
} satisfies SessionRoutes;
