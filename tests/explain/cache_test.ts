import assert from "node:assert/strict";
import { explainCache } from "../../features/trace/explain/explain_cache.ts";
import { chat, type Sent, tokens, traceOfPayloads } from "./trace_fixture.ts";

const [PROMPT, A, B, C] = ["sys", "aaa", "bbb", "ccc"].map((word) => tokens(5000, word));
const MINUTE = 60_000;
const first = { payload: chat(PROMPT, A, B), size: 15_000, read: 100 };
const longer = { payload: chat(PROMPT, A, B, C), size: 20_000 };

function last(...sent: Sent[]) {
  return explainCache(traceOfPayloads(sent)).calls.at(-1)!;
}

Deno.test("a shortfall within Pi's noise floor is a hit; past it, an unchanged prefix has no known cause", () => {
  assert.equal(last(first, { ...longer, read: 13_976 }).verdict, "hit");
  const { miss, departure, prefix } = last(first, { ...longer, read: 10_000 });
  assert.deepEqual([miss?.cause, miss?.tokens, departure, prefix?.tokens], ["unknown", 5000, undefined, 15_000]);
  assert.equal(miss?.extraCost?.toFixed(4), "0.0450");
});

Deno.test("a change that the figures contradict is shown, but not blamed", () => {
  const changed = { payload: chat(`New ${PROMPT}`, A, B, C), size: 20_000 };
  const hit = last(first, { ...changed, read: 15_000 });
  assert.deepEqual([hit.verdict, hit.departure?.after], ["hit", "New "]);
  assert.equal(last(first, { ...changed, read: 12_000 }).miss?.cause, "unknown");
  assert.equal(last(first, { ...changed, read: 0 }).miss?.cause, "system_prompt");
});

Deno.test("the best prefix may be that of an earlier call than the last", () => {
  const other = { payload: chat(`Other ${PROMPT}`, A, B, C), size: 20_000 };
  const { prefix, departure, miss } = last(first, other, {
    payload: chat(PROMPT, A, B, C, A),
    size: 25_000,
    read: 15_000,
  });
  assert.deepEqual([prefix?.call, prefix?.tokens, departure?.from], [1, 15_000, 2]);
  assert.deepEqual([miss?.cause, miss?.tokens], ["system_prompt", 5000]);
});

Deno.test("idling is the cause past the cache's life, unless warming or a longer life covers the pause", () => {
  const late = { ...longer, startedAt: 8 * MINUTE };
  assert.equal(last(first, late).miss?.cause, "idle");
  assert.equal(last(first, { ...first, kind: "cache_warm", startedAt: 4 * MINUTE }, late).miss?.cause, "unknown");
  assert.equal(last(first, { ...late, modelFacts: { cacheLifeMs: 60 * MINUTE } }).miss?.cause, "unknown");
});

Deno.test("a pause is not blamed when the provider read most of the messages after it", () => {
  const late = { ...longer, startedAt: 8 * MINUTE };
  assert.equal(last(first, { ...late, read: 13_000 }).miss?.cause, "unknown");
  const short = { payload: chat(PROMPT, tokens(2000)), size: 7000, read: 100 };
  const after = { ...late, payload: chat(PROMPT, tokens(2000), B), size: 12_000, read: 5000 };
  assert.equal(last(short, after).miss?.cause, "idle");
});

Deno.test("with no known cause, a changed parameter is named, and a level that changed none is not blamed", () => {
  const forked = last(first, { ...longer, payload: { ...longer.payload, prompt_cache_key: "new", max_tokens: 9 } });
  assert.equal(forked.miss?.cause, "unknown");
  assert.match(forked.miss.explanation, /may matter: prompt_cache_key\.$/);
  assert.equal(last({ ...first, thinkingLevel: "low" }, { ...longer, thinkingLevel: "high" }).miss?.cause, "unknown");
});

Deno.test("after a pause, a late edit is blamed only when the part before it was read", () => {
  const edited = { payload: chat(PROMPT, A, `Edited ${B}`, C), size: 20_000, startedAt: 8 * MINUTE };
  assert.equal(last(first, edited).miss?.cause, "idle");
  const kept = { ...first, payload: chat(PROMPT, A, B, C), size: 20_000 };
  assert.equal(last(kept, { ...edited, read: 10_000 }).miss?.cause, "edited_history");
});

Deno.test("a failed call and a side call are no base, and get no verdict", () => {
  const side = { payload: chat("Summarise", C), size: 5000, kind: "compaction" } as const;
  const { calls } = explainCache(
    traceOfPayloads([first, side, { ...longer, size: 0, status: "error" }, { ...longer, read: 15_000 }]),
  );
  assert.deepEqual(calls.map((call) => call.verdict), ["first", "side", "unreported", "hit"]);
  assert.equal(calls[3].prefix?.call, 1);
});

Deno.test("a note that an extension keeps at the end of the history raises no alarm", () => {
  const note = { role: "user", content: tokens(300, "note") };
  const sent = [1, 2, 3, 4, 5].map((count) => ({
    payload: { messages: [...chat(PROMPT, ...Array(count).fill(A)).messages, note] },
    size: 5300 + 5000 * count,
    read: count > 1 ? 5000 * count : 0,
  }));
  const { totals, recurring } = explainCache(traceOfPayloads(sent));
  assert.deepEqual([totals.judged, totals.misses, recurring], [4, 0, []]);
});

Deno.test("an extension that trims ever later messages is one recurring change", () => {
  const texts = Array.from({ length: 9 }, (_, index) => `${index} ${A}`);
  const sent = [3, 5, 7, 9].map((count) => ({
    payload: chat(
      PROMPT,
      ...texts.slice(0, count).map((text, index) => index % 2 || index > count - 4 ? text : "Trimmed"),
    ),
    size: 17_500 + 2500 * count / 3,
    read: 5000,
  }));
  const { recurring } = explainCache(traceOfPayloads(sent));
  assert.deepEqual(recurring.map(({ role, position, calls }) => [role, position, calls]), [["user", undefined, [
    2,
    3,
    4,
  ]]]);
});
