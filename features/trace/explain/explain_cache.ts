import { promptTokens } from "../../sessions/read_usage.ts";
import type { CallSummary, Trace } from "../types.ts";
import type { CacheReport, CallCache, MissCause } from "./cache_types.ts";
import { changeBehind, type Evidence, explainMiss, NOISE_TOKENS } from "./explain_miss.ts";
import { findDeparture } from "./find_departure.ts";
import { groupRecurring } from "./group_recurring.ts";
import { historyStep } from "./history.ts";
import { limitsOf } from "./limits_of.ts";
import { createLineage } from "./lineage.ts";
import { addCost, createMissCost } from "./miss_cost.ts";
import { modelName } from "./model_name.ts";
import { sumTokens } from "./part.ts";
import { createPrefixMemory } from "./prefix_memory.ts";
import { type Request, requestIndex } from "./request_index.ts";

/** With a change in sight, only the size of a provider's cache block is noise. */
const BLOCK_TOKENS = 128;
const RECURRING_CAUSES: readonly MissCause[] = ["system_prompt", "tools", "edited_history"];

const cachedTokens = ({ usage }: CallSummary): number => usage ? usage.cacheRead + usage.cacheWrite : 0;
const reachedModel = (call: CallSummary): boolean => call.status === "ok" || promptTokens(call.usage) > 0;

/** The estimated size of the messages that a request adds in place of others. No cache could have held them. */
function replacingTokens([earlier, request]: [Request, Request]): number {
  const { dropped, added } = historyStep(earlier.messages, request.messages);
  const sentBefore = new Set(dropped);
  return dropped.length && sumTokens(added.filter((part) => !sentBefore.has(part)));
}

/**
 * For each call: what the provider reported of its prompt cache, where the request departs from the best earlier
 * prefix, and the likely cause and estimated cost of a miss. Needs no permission.
 *
 * @example
 * ```ts
 * import { findSession } from "@pi-logbook/pi-logbook/sessions";
 * import { explainCache, readTrace } from "@pi-logbook/pi-logbook/trace";
 *
 * for (const { number, miss } of explainCache(readTrace(findSession("demo"))).calls) {
 *   if (miss) console.log(number, miss.cause, miss.extraCost);
 * }
 * ```
 */
export function explainCache(trace: Trace): CacheReport {
  const index = requestIndex(trace);
  const lineageOf = createLineage(trace, reachedModel);
  const costOf = createMissCost(trace.calls);
  const memory = createPrefixMemory();
  const cachers = trace.calls.filter((call) => cachedTokens(call) > 0);
  const cachingModels = new Set(cachers.map(modelName));
  const cachingProviders = new Set(cachers.map((call) => call.provider));
  const lastUse = new Map<CallSummary, number>();
  const changes: [CallCache, MissCause][] = [];
  let latest: CallSummary | undefined;
  let lacksHead = false;

  function judge(call: CallSummary, result: CallCache, request: Request | undefined): void {
    const { previous, between } = lineageOf(call);
    const base = previous ?? latest;
    const prompt = promptTokens(call.usage);
    const hasSwitched = base && modelName(base) !== modelName(call);
    // A provider may cache for only some of its models, so a zero from another one counts only with a further sign.
    const shouldCache = cachingProviders.has(call.provider) && (hasSwitched || !!call.modelFacts?.prices?.cacheRead);
    const isReported = prompt > 0 && (cachingModels.has(modelName(call)) || shouldCache);
    result.verdict = isReported ? "first" : "unreported";
    if (!base) return;

    const pair = index.comparable(base, call);
    const fromBase = pair && findDeparture(...pair);
    const hasBranched = previous !== latest;
    const rival = request && (fromBase?.departure || hasBranched || hasSwitched) ? memory.closest(request) : undefined;
    const isRivalBase = rival === pair?.[0] && request === pair?.[1];
    const fromRival = isRivalBase ? fromBase : rival && findDeparture(rival, request!);
    const isRivalBest = fromRival && (hasSwitched || fromRival.tokens >= (fromBase?.tokens ?? 0));
    const [best, match, compared] = isRivalBest ? [rival!.call, fromRival, request] : [base, fromBase, pair?.[1]];
    // The provider's total corrects the estimate.
    const scale = prompt && compared?.tokens ? prompt / compared.tokens : 1;
    const isWhole = match && !match.departure && promptTokens(best.usage) > 0;
    const stableTokens = isWhole ? promptTokens(best.usage) : Math.round((match?.tokens ?? 0) * scale);
    const idleMs = Math.max(0, call.startedAt - lastUse.get(best)!);
    const departure = match?.departure ?? fromBase?.departure;
    if (match) result.prefix = { call: best.number, tokens: stableTokens, idleMs };
    if (departure) result.departure = departure;

    const departsFromBase = !!fromBase?.departure && (!!previous || departure?.position === undefined);
    const headTokens = compared ? (compared.system.tokens + compared.tools.tokens) * scale : 0;
    const evidence: Evidence = {
      call,
      base,
      between,
      hasBranched,
      pair,
      departure,
      departsFromBase,
      stableTokens,
      headTokens,
      idleMs,
    };
    const change = changeBehind(evidence)?.cause;
    if (change && departsFromBase && !hasSwitched && RECURRING_CAUSES.includes(change)) changes.push([result, change]);
    // A provider that bills for writing has kept nothing of a request that was too short to write.
    const wasTooShort = !hasSwitched && !cachedTokens(base) && call.usage?.cacheWrite && !call.usage.cacheRead;
    if (!isReported || wasTooShort || !promptTokens(base.usage)) return;

    const mayHaveMissed = promptTokens(base.usage) - call.usage!.cacheRead > BLOCK_TOKENS;
    const fresh = mayHaveMissed && pair && change !== "compaction" ? replacingTokens(pair) * scale : 0;
    const tokens = Math.round(Math.min(promptTokens(base.usage), prompt - fresh) - call.usage!.cacheRead);
    const finding = tokens > BLOCK_TOKENS ? explainMiss(evidence) : undefined;
    // A note that an extension keeps at the end of the history is paid for on every call, by design.
    const isLastMessage = change === "edited_history" && departure!.position === pair![0].messages.length;
    const isInSight = finding?.cause === "model" || (finding?.cause === change && departsFromBase && !isLastMessage);
    result.verdict = "hit";
    if (!finding || (tokens <= NOISE_TOKENS && !isInSight)) return;
    result.verdict = "miss";
    result.miss = { ...finding, tokens, extraCost: costOf(call, tokens) };
  }

  const calls = trace.calls.map((call): CallCache => {
    const prompt = promptTokens(call.usage);
    const reported = prompt ? { prompt, cacheRead: call.usage!.cacheRead, cacheWrite: call.usage!.cacheWrite } : null;
    const result: CallCache = { number: call.number, verdict: "side", reported };
    if (call.kind === "cache_warm" && latest && reachedModel(call)) lastUse.set(latest, call.startedAt);
    if (call.kind !== "agent") return result;
    const request = index.sent(call);
    lacksHead ||= request?.hasHead === false;
    judge(call, result, request);
    if (reachedModel(call)) {
      lastUse.set(latest = call, call.startedAt);
      if (request) memory.add(request);
    }
    return result;
  });

  const misses = calls.flatMap((call) => call.miss ?? []);
  const totals = {
    judged: calls.filter((call) => call.verdict === "hit").length + misses.length,
    misses: misses.length,
    missedTokens: sumTokens(misses),
    extraCost: misses.reduce(addCost, misses.length ? null : 0),
  };
  return { totals, recurring: groupRecurring(changes), calls, limits: limitsOf(trace.calls, lacksHead) };
}
