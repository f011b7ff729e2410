import { sharedHistory } from "./history.ts";
import type { Part } from "./part.ts";
import type { Request } from "./request_index.ts";

/** The earlier requests that a provider's cache may still hold. */
export interface PrefixMemory {
  add(request: Request): void;
  /** The latest of those with the same model, tools and prompt that share most messages with a request. */
  closest(request: Request): Request | undefined;
}

/** For each system prompt, the number of diverging requests that are kept. It bounds the search. */
const MOST_KEPT = 16;

const isSameStart = (a: Request, b: Request): boolean =>
  a.tools === b.tools && a.basis === b.basis && a.call.model === b.call.model && a.call.provider === b.call.provider;

/** Makes an empty memory. */
export function createPrefixMemory(): PrefixMemory {
  const byPrompt = new Map<Part, Request[]>();
  return {
    add(request) {
      const kept = byPrompt.get(request.system) ?? [];
      byPrompt.set(request.system, kept);
      const last = kept.at(-1);
      const isContinued = last && isSameStart(last, request) &&
        sharedHistory(last.messages, request.messages) === last.messages;
      if (isContinued) kept.pop();
      if (kept.push(request) > MOST_KEPT) kept.shift();
    },
    closest(request) {
      let best: Request | undefined;
      let longest = -1;
      for (const other of byPrompt.get(request.system)?.toReversed() ?? []) {
        if (!isSameStart(other, request) || other.messages.length <= longest) continue;
        const { length } = sharedHistory(other.messages, request.messages, longest);
        if (length > longest) [best, longest] = [other, length];
      }
      return best;
    },
  };
}
