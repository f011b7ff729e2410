import type { ProviderRequest } from "./types.ts";
import { WIRE_FORMATS } from "./wire_formats.ts";

/**
 * How cache figures are found. `prefix` compares the prompt with every earlier one for the model, and `none` reports no
 * caching. `assumed` takes a longer request to extend the last one, without parsing it, which keeps long benches quick.
 */
export type CacheMode = "prefix" | "none" | "assumed";

/** Measures a prompt in characters, and remembers it for later requests. */
export type PromptCache = (request: ProviderRequest, bytes: number) => { total: number; cached: number };

type PrefixTree = Map<string, PrefixTree>;

const IMAGE_CHARACTERS = 4000;

function asTheModelSeesIt(key: string, value: unknown): unknown {
  if (key === "cache_control") return undefined;
  if (typeof value !== "string") return value;
  // Pi wraps a string in a block in order to put a cache marker on it.
  if (key === "content") return [{ type: "text", text: value }];
  return key === "data" || value.startsWith("data:image/") ? value.slice(-IMAGE_CHARACTERS) : value;
}

function commonLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

export function createPromptCache(mode: CacheMode): PromptCache {
  const root: PrefixTree = new Map();
  let lastBytes = 0;
  return (request, bytes) => {
    if (mode === "assumed") {
      const cached = bytes >= lastBytes ? lastBytes : 0;
      lastBytes = bytes;
      return { total: bytes, cached };
    }
    const { preambleFields, messagesField } = WIRE_FORMATS[request.api];
    const preamble = preambleFields.map((field) => request.json[field] ?? "");
    const parts = [`${request.api} ${request.model}`, ...preamble, ...request.json[messagesField] as unknown[]];
    let node = root;
    let total = 0;
    let cached = 0;
    for (const text of parts.map((part) => JSON.stringify(part, asTheModelSeesIt))) {
      total += text.length;
      if (node.has(text)) cached = total;
      else {
        // Anthropic caches whole blocks; the others cache up to the first token that differs.
        if (node !== root && request.api !== "anthropic-messages") {
          cached += Math.max(0, ...node.keys().map((earlier) => commonLength(earlier, text)));
        }
        node.set(text, new Map());
      }
      node = node.get(text)!;
    }
    return { total, cached: mode === "none" ? 0 : cached };
  };
}
