import { formatElapsed } from "../../_shared/format_figures.ts";
import type { SessionEntry } from "../../sessions/types.ts";
import type { CallSummary } from "../types.ts";
import type { CacheMiss } from "./cache_types.ts";
import { changedFields } from "./changed_fields.ts";
import type { Departure } from "./find_departure.ts";
import { historyStep } from "./history.ts";
import { hasNewThinkingLevel } from "./lineage.ts";
import { modelName } from "./model_name.ts";
import type { Request } from "./request_index.ts";

/** Pi's own floor: a shortfall of this many tokens may be no more than where the provider cuts its cache. */
export const NOISE_TOKENS = 1024;
/** What Pi assumes where its catalog gives no life. */
const USUAL_CACHE_LIFE_MS = 5 * 60_000;
// Room for the error of an estimated prefix.
const ESTIMATE_MARGIN = 1.5;

/** What is known about a call that missed the cache. */
export interface Evidence {
  call: CallSummary;
  /** The call whose cache it should have found. */
  base: CallSummary;
  /** The session entries between the two. */
  between: readonly SessionEntry[];
  /** Whether the call before it in time is on another branch. */
  hasBranched: boolean;
  /** The base's request and its own, when both are known. */
  pair?: [Request, Request];
  departure?: Departure;
  /** Whether it departs from the base too, and not only from a call on another branch. */
  departsFromBase: boolean;
  /** The estimated size of the longest start that was sent before. */
  stableTokens: number;
  /** The estimated size of its system prompt and tools. */
  headTokens: number;
  idleMs: number;
}

type Finding = Pick<CacheMiss, "cause" | "explanation">;

/** Whether the provider read so far past an estimated point that a change there cannot have broken the cache. */
export const isReadPast = (read: number, stableTokens: number): boolean =>
  read > stableTokens * ESTIMATE_MARGIN + NOISE_TOKENS;

/** Some models are told of a new prompt or tool in a message. A compaction moves such news to the request's start. */
function dropsNews([earlier, request]: [Request, Request]): boolean {
  return historyStep(earlier.messages, request.messages).dropped.some(({ role }) =>
    role === "system" || role === "tool"
  );
}

/** The fields of the payload that differ, but for the output limit, which Pi lowers as the context fills. */
function changedParameters([{ parameters: before }, { parameters: after }]: [Request, Request]): string[] {
  return changedFields(before, after).filter((name) => !/max.*tokens/i.test(name));
}

/** The change that lies behind a departure, whether or not it cost anything. */
export function changeBehind(
  { departure, departsFromBase, between, hasBranched, pair }: Evidence,
): Finding | undefined {
  if (!departure) return undefined;
  const has = (type: string): boolean => between.some((entry) => entry.type === type);
  const isInHead = departure.position === undefined;
  if (has("compaction") && (!isInHead || (pair && dropsNews(pair)))) {
    return { cause: "compaction", explanation: "A compaction replaced the start of the history." };
  }
  if (isInHead) {
    return departure.role === "tool"
      ? { cause: "tools", explanation: "The tool definitions changed, and they come before everything else." }
      : { cause: "system_prompt", explanation: "The system prompt changed, and it comes before every message." };
  }
  if (hasBranched && !departsFromBase) return { cause: "branch", explanation: "The session moved to another branch." };
  const editor = has("context_edit") ? "A context edit" : "An extension, or Pi's client for this provider,";
  return { cause: "edited_history", explanation: `${editor} changed or removed a message that had been sent.` };
}

/** An extension that writes to the conversation may filter it too, which leaves no other mark in the session. */
function extensionSign({ between }: Evidence): string {
  const entry = between.find(({ type }) => type === "custom_message");
  return entry ? ` Just before, an extension added a "${entry.customType}" message.` : "";
}

/** The likely cause of a miss. It never blames a change that the provider's figures contradict. */
export function explainMiss(evidence: Evidence): Finding {
  const { call, base, stableTokens, idleMs } = evidence;
  const read = call.usage!.cacheRead;
  if (modelName(call) !== modelName(base)) {
    const explanation = `The model changed from ${modelName(base)} to ${modelName(call)}; each has its own cache.`;
    return { cause: "model", explanation };
  }
  const change = changeBehind(evidence);
  const life = call.modelFacts?.cacheLifeMs;
  const lostStablePart = stableTokens - read > NOISE_TOKENS && read < stableTokens / ESTIMATE_MARGIN;
  // Other sessions keep the prompt and the tools warm. Reading most of the messages too shows that the cache lived.
  const hasExpired = lostStablePart || (!change && read <= evidence.headTokens + NOISE_TOKENS);
  if (idleMs > (life ?? USUAL_CACHE_LIFE_MS) && hasExpired) {
    const limit = life ? `its life of ${formatElapsed(life)}` : "the usual life of 5 minutes";
    return { cause: "idle", explanation: `The cache lay unused for ${formatElapsed(idleMs)}, past ${limit}.` };
  }
  const isContradicted = isReadPast(read, stableTokens);
  if (change && !isContradicted && evidence.departsFromBase) return change;
  const parameters = evidence.pair?.[1].basis === "payload" ? changedParameters(evidence.pair) : undefined;
  // A new level that changes no parameter was sent in a message, which keeps the cache.
  if (parameters?.length !== 0 && hasNewThinkingLevel(base, call, evidence.between)) {
    const from = base.thinkingLevel ? ` from ${base.thinkingLevel}` : "";
    const explanation = `The thinking level changed${from} to ${call.thinkingLevel}.`;
    return { cause: "thinking_level", explanation };
  }
  if (change && !isContradicted) return change;
  const explanation = change
    ? "The request changed, but the provider read well past that point, so the change is not the cause."
    : !evidence.pair
    ? "One of the two requests is not known."
    : call.source === "reconstructed" || base.source === "reconstructed"
    ? `The session file shows no change, but it does not hold all that was sent.${extensionSign(evidence)}`
    : parameters?.length
    ? `The start of the request is unchanged. These parameters changed, which may matter: ${parameters.join(", ")}.`
    : "The start of the request is unchanged. The provider may have dropped the cache or used another server.";
  return { cause: "unknown", explanation };
}
