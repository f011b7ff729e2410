import { isRecord } from "../_shared/is_record.ts";
import type { Message, Usage } from "./types.ts";

const amount = (value: unknown): number => typeof value === "number" && Number.isFinite(value) ? value : 0;

/** Stored usage with every figure present, or `undefined` when there is none. */
export function readUsage(stored: unknown): Usage | undefined {
  if (!isRecord(stored)) return undefined;
  const cost = isRecord(stored.cost) ? stored.cost : {};
  return {
    input: amount(stored.input),
    output: amount(stored.output),
    cacheRead: amount(stored.cacheRead),
    cacheWrite: amount(stored.cacheWrite),
    totalTokens: amount(stored.totalTokens),
    cost: {
      input: amount(cost.input),
      output: amount(cost.output),
      cacheRead: amount(cost.cacheRead),
      cacheWrite: amount(cost.cacheWrite),
      total: amount(cost.total),
    },
  };
}

/** The usage that Pi's `/session` counts for an entry. */
export function countedUsage(
  { type, message, usage }: { type: string; message?: Message; usage?: unknown },
): Usage | undefined {
  if (message) {
    return message.role === "assistant" || message.role === "toolResult" ? readUsage(message.usage) : undefined;
  }
  return type === "usage" || type === "compaction" || type === "branch_summary" ? readUsage(usage) : undefined;
}

/** Equal for two reports of the same token counts. */
export function tokensKey({ input, output, cacheRead, cacheWrite }: Usage): string {
  return `${input} ${output} ${cacheRead} ${cacheWrite}`;
}

/** The size of a request as the provider reported it, cached or not; 0 without a report. */
export function promptTokens(usage: Usage | null): number {
  return usage ? usage.input + usage.cacheRead + usage.cacheWrite : 0;
}
