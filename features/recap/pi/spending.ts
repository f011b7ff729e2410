import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { readUsage } from "../../sessions/read_usage.ts";
import type { Usage } from "../../sessions/types.ts";
import { isBehind } from "./is_behind.ts";

const USAGE_KIND = "session-recap";

/** What recaps have cost in one session. */
export interface Spending {
  record(reply: { provider: string; model: string; usage: unknown }): void;
  total(): { calls: number; tokens: number; dollars: number };
}

/** Creates the {@linkcode Spending} of the session in `ctx`. It is kept in the session, so it outlasts Pi. */
export function createSpending(pi: ExtensionAPI, ctx: ExtensionContext): Spending {
  return {
    record({ provider, model, usage: reported }) {
      const usage = readUsage(reported);
      if (!usage || usage.totalTokens === 0 || isBehind(ctx)) return;
      // Pi before 1.8 has no usage entries. A custom one stays out of its totals, but still counts in ours.
      if (typeof pi.appendUsage !== "function") pi.appendEntry(USAGE_KIND, { provider, model, usage });
      else pi.appendUsage({ kind: USAGE_KIND, provider, model, usage });
    },
    total() {
      const usages = ctx.sessionManager.getEntries().flatMap((entry): Usage | [] => {
        if (entry.type === "usage" && entry.kind === USAGE_KIND) return readUsage(entry.usage) ?? [];
        if (entry.type !== "custom" || entry.customType !== USAGE_KIND) return [];
        return readUsage((entry.data as { usage?: unknown } | undefined)?.usage) ?? [];
      });
      return {
        calls: usages.length,
        tokens: usages.reduce((sum, usage) => sum + usage.totalTokens, 0),
        dollars: usages.reduce((sum, usage) => sum + usage.cost.total, 0),
      };
    },
  };
}
