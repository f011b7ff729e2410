import type { CallKind } from "../types.ts";
import type { CacheReport, MissCause } from "./cache_types.ts";
import type { Place } from "./place.ts";

/** Tokens and money, as providers reported them. */
export interface Spending {
  /** The four kinds of token, and their sum. */
  tokens: { input: number; output: number; cacheRead: number; cacheWrite: number; total: number };
  /** US dollars. */
  cost: number;
}

/** The figures of Pi's `/session`, under Pi's names. They cover all branches. */
export interface SessionTotals extends Spending {
  /** The user's messages. */
  userMessages: number;
  /** The model's answers. */
  assistantMessages: number;
  /** The tool calls in those. */
  toolCalls: number;
  /** The results of tools. */
  toolResults: number;
  /** Messages of any role. */
  totalMessages: number;
}

/** What filled the context of one agent call. */
export interface ContextSize {
  /** The call. */
  number: number;
  /** The size of its request. */
  tokens: number;
  /** Whether that is an estimate, because the provider reported none. */
  estimated?: boolean;
  /** The model's context window, where it was recorded. */
  window?: number;
  /** Estimated tokens of each of {@linkcode SessionStats.series}, scaled to add up to `tokens`. */
  parts: number[];
  /** Whether it is the first call after a compaction. */
  compacted?: boolean;
  /** The likely cause, when it missed the cache. */
  miss?: MissCause;
}

/** One of the largest messages. */
export interface HeavyMessage extends Place {
  /** Its estimated size. */
  tokens: number;
  /** The first agent call that sent it. */
  firstCall: number;
  /** How many agent calls sent it. */
  calls: number;
  /** Its first words. */
  excerpt: string;
}

/** Where time went, in milliseconds. */
export interface TimeSpent {
  /** Waiting for the model's first token. */
  waitMs: number;
  /** Streaming the answer. */
  streamMs: number;
  /** Waiting and streaming together, where the first token's time is not known. */
  modelMs: number;
  /** Running tools. Runs at the same time count once. */
  toolMs: number;
}

/** The time and money of one call, with the tools that its answer ran. */
export interface CallTime extends TimeSpent {
  /** The call. */
  number: number;
  /** What it was for. */
  kind: CallKind;
  /** When it began, in epoch milliseconds. */
  startedAt: number;
  /** US dollars. */
  cost: number;
  /** How much of that a cache miss added, estimated. */
  missCost?: number;
}

/** All runs of one tool. */
export interface ToolUse {
  /** The tool. */
  name: string;
  /** How often it ran. */
  runs: number;
  /** How often it failed. */
  errors: number;
  /** How long it ran, in milliseconds. */
  ms: number;
}

/** What fills a session's context, and where its time and money went. */
export interface SessionStats {
  /** The same figures as Pi's. */
  totals: SessionTotals;
  /** Those figures by model, the costliest first. Summaries and tools that call a model have lines of their own. */
  spending: (Spending & { name: string })[];
  /** Recorded calls that left nothing in the session, such as an extension's own. Pi's totals may lack them. */
  outsideSession: Spending & { calls: number };
  /** The cache misses, and their estimated cost. */
  cache: CacheReport["totals"];
  /** The blocks that change again and again. */
  recurring: CacheReport["recurring"];
  /** What a context is made of. `unrecorded` is what the provider counted and no record holds. */
  series: { role: Place["role"] | "unrecorded"; name?: string }[];
  /** The agent calls whose request is known. */
  context: ContextSize[];
  /** The largest first. */
  heaviest: HeavyMessage[];
  /** The sum of `timeline`. */
  time: TimeSpent;
  /** Every call. */
  timeline: CallTime[];
  /** The slowest first. */
  tools: ToolUse[];
  /** What cannot be known about this session. */
  limits: string[];
}
