import type { Departure } from "./find_departure.ts";
import type { Place } from "./place.ts";

/** The likely cause of a cache miss. */
export type MissCause =
  | "system_prompt"
  | "tools"
  | "edited_history"
  | "compaction"
  | "branch"
  | "model"
  | "thinking_level"
  | "idle"
  | "unknown";

/** A cache miss, its likely cause and its estimated price. */
export interface CacheMiss {
  /** The likely cause. */
  cause: MissCause;
  /** The same in a sentence. */
  explanation: string;
  /** Tokens that had been sent before, yet were not read from the cache. */
  tokens: number;
  /** What they cost beyond the price of reading them, in US dollars, or `null` when the prices are unknown. */
  extraCost: number | null;
}

/** One call's use of the prompt cache. What was reported, what was seen and what is inferred are kept apart. */
export interface CallCache {
  /** The call. */
  number: number;
  /**
   * `hit` or `miss`; or no verdict, because it is the `first` with anything to cache, a `side` call with a prompt of its
   * own, or its cache figures are `unreported`.
   */
  verdict: "hit" | "miss" | "first" | "side" | "unreported";
  /** What the provider reported, in tokens. */
  reported: { prompt: number; cacheRead: number; cacheWrite: number } | null;
  /** The earlier call that this request follows furthest, for an estimated number of tokens, and the time since. */
  prefix?: { call: number; tokens: number; idleMs: number };
  /** Where the request first differs from that call or, if nowhere, from the previous call on its branch. */
  departure?: Departure;
  /** Present when the verdict is `miss`. */
  miss?: CacheMiss;
}

/** A block of the request that changes again and again, such as a clock in the system prompt. */
export interface RecurringChange extends Place {
  /** The calls in which it changed. */
  calls: number[];
  /** Its latest change. */
  latest: Departure;
  /** Those of the calls that missed the cache because of it. */
  missedIn: number[];
  /** What those misses cost, in US dollars, estimated; `null` when the prices are unknown. */
  extraCost: number | null;
}

/** How a session used the prompt cache. */
export interface CacheReport {
  /** Over the calls with a verdict: their number, the misses, and the misses' tokens and estimated cost. */
  totals: { judged: number; misses: number; missedTokens: number; extraCost: number | null };
  /** The costliest first. */
  recurring: RecurringChange[];
  /** Every call, in order. */
  calls: CallCache[];
  /** What cannot be known about this session. */
  limits: string[];
}
