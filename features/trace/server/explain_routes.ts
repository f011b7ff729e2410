import { errorMessage } from "../../_shared/error_message.ts";
import { phrasePatterns } from "../../sessions/search/phrase_patterns.ts";
import { diffCalls } from "../explain/diff_calls.ts";
import { explainCache } from "../explain/explain_cache.ts";
import { findPhrase } from "../explain/find_phrase.ts";
import { toRanges } from "../explain/labels.ts";
import { sessionStats } from "../explain/session_stats.ts";
import type * as Answers from "../explain/types.ts";
import type { Trace } from "../types.ts";
import { callNumber, type Query, RequestError, type SessionRoutes } from "./session_route.ts";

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

  misses(trace: Trace): MissRanges {
    const byCause = new Map<Answers.MissCause, number[]>();
    for (const { number, miss } of cacheReport(trace).calls) {
      if (miss && !byCause.get(miss.cause)?.push(number)) byCause.set(miss.cause, [number]);
    }
    return [...byCause].map(([cause, numbers]) => [cause, toRanges(numbers)]);
  },

  cache(trace: Trace, { call }: Query): CacheAnswer {
    const number = callNumber(trace, call);
    const { calls, recurring } = cacheReport(trace);
    return { ...calls[number - 1], recurring: recurring.find((block) => block.calls.includes(number)) };
  },

  find(trace: Trace, { q = "" }: Query): Answers.PhraseReport {
    try {
      phrasePatterns(q);
    } catch (error) {
      throw new RequestError(errorMessage(error));
    }
    return findPhrase(trace, q);
  },

  stats: (trace: Trace): Answers.SessionStats => sessionStats(trace),
} satisfies SessionRoutes;
