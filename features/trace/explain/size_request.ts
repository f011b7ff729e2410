import { promptTokens } from "../../sessions/read_usage.ts";
import { modelName } from "./model_name.ts";
import type { Request } from "./request_index.ts";

/** A request's size, and the factors that make the estimates of its parts add up to that. */
export interface RequestSize {
  /** As the provider reported it, or else estimated. */
  tokens: number;
  /** What the provider counted and no record holds. */
  unrecorded: number;
  /** For the system prompt and the tools. */
  headScale: number;
  messageScale: number;
}

// No tokenizer is further than this from the estimate. The rest must be something that was not recorded.
const MOST_SCALING = 3;

/** Makes the function that sizes these requests, in order. An unchanged system prompt keeps its size throughout. */
export function createSizer(requests: readonly Request[]): (request: Request) => RequestSize {
  // The prompt and the tools show best in the call with the fewest messages to misjudge.
  const yardsticks = new Map<string, Request>();
  const kindOf = ({ hasHead, call }: Request): string => hasHead ? modelName(call) : "";
  for (const request of requests.filter(({ call }) => promptTokens(call.usage) > 0)) {
    const best = yardsticks.get(kindOf(request));
    if (!best || request.messages.tokens < best.messages.tokens) yardsticks.set(kindOf(request), request);
  }
  let lastScale = 1;

  return (request) => {
    const yardstick = yardsticks.get(kindOf(request));
    const [counted, estimated] = yardstick ? [promptTokens(yardstick.call.usage), yardstick.tokens] : [1, 1];
    const messages = request.messages.tokens;
    const head = request.tokens - messages;
    let headScale = Math.min(MOST_SCALING, counted / estimated);
    const fixed = request.hasHead ? head * headScale : Math.max(0, counted - estimated);
    const tokens = promptTokens(request.call.usage) || Math.round(fixed + messages * lastScale);
    let messageScale = Math.min(MOST_SCALING, Math.max(0, tokens - fixed) / (messages || 1));
    if (request.hasHead && messageScale < 1 / MOST_SCALING) {
      headScale = messageScale = Math.min(MOST_SCALING, tokens / (request.tokens || 1));
    }
    lastScale = messageScale;
    const unrecorded = Math.max(0, tokens - head * headScale - messages * messageScale);
    return { tokens, unrecorded, headScale, messageScale };
  };
}
