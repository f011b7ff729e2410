import { toolCalls } from "../../sessions/message_text.ts";
import { countedUsage, tokensKey } from "../../sessions/read_usage.ts";
import type { SessionEntry, Usage } from "../../sessions/types.ts";
import type { Trace } from "../types.ts";
import type { SessionStats, Spending } from "./stats_types.ts";

const nothing = (): Spending => ({ tokens: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 }, cost: 0 });

function add(spending: Spending, usage: Usage): void {
  for (const kind of ["input", "output", "cacheRead", "cacheWrite"] as const) {
    spending.tokens[kind] += usage[kind];
    spending.tokens.total += usage[kind];
  }
  spending.cost += usage.cost.total;
}

/** What an entry's counted usage is booked to. */
function spender({ type, message, provider, model, kind }: SessionEntry): string {
  if (message?.role === "toolResult") return "tools";
  if (message) return `${message.provider}/${message.responseModel ?? message.model}`;
  if (type === "usage") return `${provider}/${model} (${kind})`;
  return type === "compaction" ? "compactions" : "branch summaries";
}

/** A session's totals, counted from its entries as Pi counts them. */
export function sumSpending({ session, calls }: Trace): Pick<SessionStats, "totals" | "spending" | "outsideSession"> {
  const totals = {
    userMessages: 0,
    assistantMessages: 0,
    toolCalls: 0,
    toolResults: 0,
    totalMessages: 0,
    ...nothing(),
  };
  const lines = new Map<string, Spending & { name: string }>();
  const reportedByExtensions = new Set<string>();
  for (const entry of session.entries) {
    const { message } = entry;
    if (message) totals.totalMessages++;
    if (message?.role === "user") totals.userMessages++;
    if (message?.role === "toolResult") totals.toolResults++;
    if (message?.role === "assistant") {
      totals.assistantMessages++;
      totals.toolCalls += toolCalls(message).length;
    }
    const usage = countedUsage(entry);
    if (!usage) continue;
    const name = spender(entry);
    if (!lines.has(name)) lines.set(name, { name, ...nothing() });
    add(lines.get(name)!, usage);
    add(totals, usage);
    if (entry.type === "usage" || message?.role === "toolResult") reportedByExtensions.add(tokensKey(usage));
  }
  const outsideSession = { calls: 0, ...nothing() };
  for (const { entryId, usage } of calls) {
    if (entryId || !usage?.totalTokens || reportedByExtensions.has(tokensKey(usage))) continue;
    outsideSession.calls++;
    add(outsideSession, usage);
  }
  const spending = [...lines.values()].filter((line) => line.cost > 0 || line.tokens.total > 0)
    .sort((a, b) => b.cost - a.cost || b.tokens.total - a.tokens.total);
  return { totals, spending, outsideSession };
}
