import { excerpt } from "../../_shared/excerpt.ts";
import { promptTokens } from "../../sessions/read_usage.ts";
import type { Trace } from "../types.ts";
import type { CacheReport } from "./cache_types.ts";
import { type History, historyStep } from "./history.ts";
import { createLineage } from "./lineage.ts";
import { modelName } from "./model_name.ts";
import { type Part, shownText } from "./part.ts";
import { requestIndex } from "./request_index.ts";
import { summaryOpening } from "./sent_message.ts";
import { createSizer } from "./size_request.ts";
import type { ContextSize, HeavyMessage, SessionStats } from "./stats_types.ts";

const FIXED_SERIES = ["unrecorded", "system", "tool", "summary", "user", "assistant"] as const;
const HEAVIEST_KEPT = 10;

/** A message's time in the context, counted in agent calls. */
interface Stay {
  /** Its place among the series. */
  slot: number;
  firstCall: number;
  position: number;
  copies: number;
  since: number;
  calls: number;
}

/** Whole numbers that add up to the rounded sum of `amounts`. */
function rounded(amounts: readonly number[]): number[] {
  let [exact, given] = [0, 0];
  return amounts.map((amount) => {
    const share = Math.round(exact += amount) - given;
    given += share;
    return share;
  });
}

/** What each agent call's context was made of, and the largest messages in any. */
export function measureContext(
  trace: Trace,
  cache: CacheReport,
): Pick<SessionStats, "series" | "context" | "heaviest"> {
  const index = requestIndex(trace);
  const lineageOf = createLineage(trace);
  const requests = trace.calls.flatMap((call) => call.kind === "agent" && index.sent(call) || []);
  const windows = new Map(
    trace.calls.filter((call) => call.modelFacts).map((call) => [modelName(call), call.modelFacts!.contextWindow]),
  );
  const sizeOf = createSizer(requests);
  const series: SessionStats["series"] = FIXED_SERIES.map((role) => ({ role }));
  const running = series.map(() => 0);
  const stays = new Map<Part, Stay>();
  let last: History | undefined;

  function seriesOf({ role, toolName }: Part): number {
    const name = role === "toolResult" ? toolName : undefined;
    const known = series.findIndex((other) => other.role === role && other.name === name);
    if (known < 0) running.push(0);
    return known < 0 ? series.push({ role, name }) - 1 : known;
  }

  const context = requests.map((request, turn): ContextSize => {
    const { call, system, tools, messages } = request;
    const { shared, dropped, added } = historyStep(last, messages);
    last = messages;
    for (const part of dropped) {
      const stay = stays.get(part)!;
      running[stay.slot] -= part.tokens;
      if (--stay.copies === 0) stay.calls += turn - stay.since;
    }
    added.forEach((part, offset) => {
      let stay = stays.get(part);
      if (!stay) {
        const position = shared.length + offset + 1;
        stay = { slot: seriesOf(part), firstCall: call.number, position, copies: 0, since: 0, calls: 0 };
        stays.set(part, stay);
      }
      running[stay.slot] += part.tokens;
      if (stay.copies++ === 0) stay.since = turn;
    });
    const { tokens, unrecorded, headScale, messageScale } = sizeOf(request);
    const fixed = [unrecorded, system.tokens * headScale, tools.tokens * headScale];
    const parts = rounded(running.map((amount, slot) => amount * messageScale + (fixed[slot] ?? 0)));
    return {
      number: call.number,
      tokens,
      estimated: !promptTokens(call.usage) || undefined,
      window: call.modelFacts?.contextWindow ?? windows.get(modelName(call)),
      parts,
      compacted: lineageOf(call).between.some((entry) => entry.type === "compaction") || undefined,
      miss: cache.calls[call.number - 1].miss?.cause,
    };
  });

  const used = [...series.keys()].filter((slot) => context.some((size) => size.parts[slot] > 0));
  for (const size of context) size.parts = used.map((slot) => size.parts[slot] ?? 0);
  const bySize = [...stays.keys()].filter((part) => part.tokens > 0).sort((a, b) => b.tokens - a.tokens);
  const heaviest = bySize.slice(0, HEAVIEST_KEPT).map((part): HeavyMessage => {
    const { firstCall, position, copies, since, calls } = stays.get(part)!;
    const { role, toolName: name, tokens } = part;
    const held = calls + (copies ? requests.length - since : 0);
    const text = shownText(part).slice(summaryOpening(part.text)?.length);
    return { role, name, position, tokens, firstCall, calls: held, excerpt: excerpt(text, 100) };
  });
  return { series: used.map((slot) => series[slot]), context, heaviest };
}
