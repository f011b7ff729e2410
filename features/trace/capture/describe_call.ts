import process from "node:process";
import { excerpt } from "../../_shared/excerpt.ts";
import { messageText } from "../../sessions/message_text.ts";
import type { Message } from "../../sessions/types.ts";
import type { Masker } from "../store/mask.ts";
import { PROMPT_LENGTH } from "../store/stored_call.ts";
import type { CallKind, CallSummary } from "../types.ts";
import type { CalledModel, CallOptions } from "./call_observer.ts";
import type { CallContext } from "./tap_runtime.ts";

/** What a call outside any summary is for. Warming repeats a turn's options with a one-token cap and its own signal. */
export function kindOf(options: CallOptions, sessionId: string, agentSignal: AbortSignal | undefined): CallKind {
  if (options.sessionId !== sessionId || options.convertToLlm === undefined) return "extension";
  return options.maxTokens === 1 && options.signal !== agentSignal ? "cache_warm" : "agent";
}

/** The model of a call, with what Pi's catalog says of it. */
export function describeModel(
  model: CalledModel,
  options: CallOptions,
): Pick<CallSummary, "provider" | "model" | "api" | "thinkingLevel" | "modelFacts"> {
  const retention = options.cacheRetention ?? (process.env.PI_CACHE_RETENTION === "long" ? "long" : "short");
  const cacheSeconds = model.promptCache?.[retention];
  const { cost } = model;
  return {
    provider: model.provider,
    model: model.id,
    api: model.api,
    thinkingLevel: options.reasoning ?? "off",
    modelFacts: {
      contextWindow: model.contextWindow,
      prices: cost &&
        { input: cost.input, output: cost.output, cacheRead: cost.cacheRead, cacheWrite: cost.cacheWrite },
      cacheLifeMs: cacheSeconds && cacheSeconds * 1000,
    },
  };
}

/** A call's transcript, with a separate prompt and tools as the leading system message, as Pi will make them. */
export function transcriptOf({ systemPrompt, tools, messages }: CallContext): readonly Message[] {
  if (!systemPrompt && !tools?.length) return messages;
  return [
    { role: "system", content: systemPrompt ?? "", toolsAdded: tools?.length ? tools : undefined, timestamp: 0 },
    ...messages,
  ];
}

/** The start of a transcript's last user message. It is masked before it is cut, since half a key has no shape. */
export function promptOf(messages: readonly Message[], masker: Masker): string | undefined {
  const message = messages.findLast(({ role }) => role === "user");
  return message && excerpt(masker.text(messageText(message)), PROMPT_LENGTH);
}
