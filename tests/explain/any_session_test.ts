import assert from "node:assert/strict";
import * as fc from "fast-check";
import { diffCalls } from "../../features/trace/explain/diff_calls.ts";
import { explainCache } from "../../features/trace/explain/explain_cache.ts";
import { findPhrase } from "../../features/trace/explain/find_phrase.ts";
import { requestIndex } from "../../features/trace/explain/request_index.ts";
import { sessionStats } from "../../features/trace/explain/session_stats.ts";
import { jsonl, sessionRows } from "../sessions/session_fixture.ts";
import { chat, traceOfPayloads, traceOfText } from "./trace_fixture.ts";

const traces = sessionRows(fc.constantFrom("a NEEDLE here", "hay", "更多的干草", "")).map((rows) =>
  traceOfText(jsonl(rows))
);

function assertFinite(result: unknown): void {
  JSON.stringify(result, (key, value) => {
    if (typeof value === "number") assert.ok(Number.isFinite(value) && value >= 0, `${key} is ${value}`);
    return value;
  });
}

Deno.test("find agrees with a search of every call's whole context, and its events tell the same story", async () => {
  await fc.assert(
    fc.property(traces, (trace) => {
      const holds = (number: number) => {
        const { systemPrompt, messages } = trace.context(number)!;
        return /needle/i.test(JSON.stringify([systemPrompt, messages.filter(({ role }) => role !== "system")]));
      };
      const { presentIn, events } = findPhrase(trace, "needle");
      assert.deepEqual(presentIn, trace.calls.map((call) => call.number).filter(holds));
      for (const { number } of trace.calls.filter((call) => call.kind === "agent")) {
        const state = events.findLast((event) => event.call <= number)?.type ?? "left";
        assert.equal(state !== "left", presentIn.includes(number));
      }
      assert.ok(events.every((event) => event.reason !== "extension"), "a session file shows no extension's doing");
    }),
    { seed: 3, numRuns: 400 },
  );
});

Deno.test("every answer about any session is sound: finite figures, and parts that add up", async () => {
  await fc.assert(
    fc.property(traces, (trace) => {
      const stats = sessionStats(trace);
      assertFinite([stats, explainCache(trace), trace.calls.map(({ number }) => diffCalls(trace, { to: number }))]);
      for (const { parts, tokens } of stats.context) assert.equal(parts.reduce((sum, part) => sum + part, 0), tokens);
    }),
    { seed: 4, numRuns: 300 },
  );
});

Deno.test("reconstructed calls read one after another are the same as each read alone", async () => {
  await fc.assert(
    fc.property(sessionRows(fc.constantFrom("a", "b c", "")).map(jsonl), (text) => {
      const trace = traceOfText(text);
      sessionStats(trace);
      for (const { number: to } of trace.calls) {
        const alone = traceOfText(text);
        requestIndex(alone).sent(alone.call(to));
        assert.deepEqual(diffCalls(trace, { from: 1, to }), diffCalls(alone, { from: 1, to }));
      }
    }),
    { seed: 6, numRuns: 150 },
  );
});

Deno.test("a payload of any shape is read without an error", async () => {
  const key = fc.constantFrom(
    "role",
    "type",
    "content",
    "parts",
    "text",
    "function",
    "tools",
    "toolResult",
    "id",
    "image",
    "toString",
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("system", "tool", "tool_use", "image", "a", 1, null),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(key, tie("value"), { maxKeys: 4 }),
    ),
  }));
  const payload = fc.oneof(value, fc.record({ messages: fc.array(value), tools: fc.array(value), system: value }));
  await fc.assert(
    fc.property(payload, payload, (a, b) => {
      const trace = traceOfPayloads([{ payload: a, size: 9000, read: 1 }, { payload: b, size: 9000 }]);
      assertFinite([diffCalls(trace, { to: 2 }), sessionStats(trace), findPhrase(trace, "a")]);
    }),
    { seed: 5, numRuns: 500 },
  );
});

Deno.test("find reads tool arguments unescaped, across white space, and not ids or image data", () => {
  const call = {
    id: "call_secret",
    function: { name: "write", arguments: JSON.stringify({ text: 'say "Straße"\nnow' }) },
  };
  const image = { type: "image", source: { data: "QUJD" } };
  const trace = traceOfPayloads([
    { payload: chat("s", "a.b") },
    { payload: { messages: [{ role: "assistant", tool_calls: [call] }, { role: "user", content: [image] }] } },
    { payload: undefined },
  ]);
  const found = (text: string) => findPhrase(trace, text).presentIn;
  assert.deepEqual(['"straße" NOW', "a.b", "a.*", "secret", "QUJD", "assistant"].map(found), [
    [2],
    [1],
    [],
    [],
    [],
    [],
  ]);
  assert.deepEqual(findPhrase(trace, "a").unknownIn, [3]);
  assert.throws(() => found(" "), /empty/);
});
