import { entryTime } from "../../sessions/entry_time.ts";
import type { CallSummary, ToolRun, Trace } from "../types.ts";
import type { CacheReport } from "./cache_types.ts";
import type { CallTime, SessionStats, ToolUse } from "./stats_types.ts";

const span = (from: number | undefined, to: number | undefined): number => Math.max(0, to! - from! || 0);

/** The tool runs after each call. One that was not recorded is timed from the entry before its result. */
function runsByCall({ calls, session, toolRuns }: Trace): Map<CallSummary, ToolRun[]> {
  const recorded = new Map<string, ToolRun[]>();
  for (const run of toolRuns) if (!recorded.get(run.toolCallId)?.push(run)) recorded.set(run.toolCallId, [run]);
  const owners = new Map(calls.filter((call) => call.kind === "agent").map((call) => [call.entryId, call]));
  const runs = new Map<CallSummary, ToolRun[]>();
  for (const entry of session.entries) {
    const owner = owners.get(entry.id) ?? owners.get(entry.parentId!);
    if (!owner) continue;
    owners.set(entry.id, owner);
    if (entry.message?.role !== "toolResult") continue;
    const toolCallId = String(entry.message.toolCallId);
    // Some providers use an id more than once.
    const run = (owner.source !== "reconstructed" && recorded.get(toolCallId)?.shift()) || {
      toolCallId,
      name: String(entry.message.toolName ?? "(unnamed)"),
      startedAt: entryTime(session.entry(entry.parentId) ?? {}),
      endedAt: entryTime(entry),
      isError: entry.message.isError === true,
    };
    if (!runs.get(owner)?.push(run)) runs.set(owner, [run]);
  }
  return runs;
}

function busyMs(runs: readonly ToolRun[]): number {
  let [total, until] = [0, -Infinity];
  for (const { startedAt, endedAt } of runs.toSorted((a, b) => a.startedAt - b.startedAt)) {
    total += span(Math.max(startedAt, until), endedAt);
    if (endedAt > until) until = endedAt;
  }
  return total;
}

/** Where a session's time went: by call, by tool, and in all. */
export function measureTime(trace: Trace, cache: CacheReport): Pick<SessionStats, "time" | "timeline" | "tools"> {
  const runs = runsByCall(trace);
  const timeline = trace.calls.map((call): CallTime => {
    const { number, kind, startedAt, firstTokenAt, endedAt } = call;
    // A captured call with no first token failed before it had one.
    const answeredAt = firstTokenAt ?? (call.source === "captured" ? endedAt : undefined);
    return {
      number,
      kind,
      startedAt,
      waitMs: span(startedAt, answeredAt),
      streamMs: span(answeredAt, endedAt),
      modelMs: answeredAt === undefined ? span(startedAt, endedAt) : 0,
      toolMs: busyMs(runs.get(call) ?? []),
      cost: call.usage?.cost.total ?? 0,
      missCost: cache.calls[number - 1].miss?.extraCost ?? undefined,
    };
  });
  const time = { waitMs: 0, streamMs: 0, modelMs: 0, toolMs: 0 };
  for (const key of Object.keys(time) as (keyof typeof time)[]) for (const row of timeline) time[key] += row[key];
  const tools = new Map<string, ToolUse>();
  for (const { name, startedAt, endedAt, isError } of [...runs.values()].flat()) {
    const use = tools.get(name) ?? { name, runs: 0, errors: 0, ms: 0 };
    tools.set(name, use);
    use.runs++;
    use.errors += Number(isError);
    use.ms += span(startedAt, endedAt);
  }
  return { time, timeline, tools: [...tools.values()].sort((a, b) => b.ms - a.ms) };
}
