import assert from "node:assert/strict";
import * as fc from "fast-check";
import { payloadOutline } from "../../features/trace/server/call_parts.ts";
import { clipValue } from "../../features/trace/server/clip_value.ts";

const rows = (payload: unknown) =>
  payloadOutline(payload).groups.flatMap((group) =>
    group.parts.map((part) => `${group.title}: ${part.kind} ${part.preview}`)
  );

Deno.test("the tool calls and results of each API are told apart", () => {
  const expected = (list: string) => [`${list}: assistant read a.ts`, `${list}: tool done`];
  const path = { path: "a.ts" };
  const call = { name: "read", arguments: JSON.stringify(path) };
  const completions = [{ role: "assistant", content: null, tool_calls: [{ function: call }] }, {
    role: "tool",
    content: "done",
  }];
  assert.deepEqual(rows({ messages: completions }), expected("messages"));
  const responses = [{ type: "function_call", ...call }, { type: "function_call_output", output: "done" }];
  assert.deepEqual(rows({ input: responses }), expected("input"));
  const anthropic = [
    { role: "assistant", content: [{ type: "tool_use", name: "read", input: path }] },
    { role: "user", content: [{ type: "tool_result", content: "done" }] },
  ];
  assert.deepEqual(rows({ messages: anthropic }), expected("messages"));
  const google = [
    { role: "model", parts: [{ functionCall: { name: "read", args: path } }] },
    { role: "user", parts: [{ functionResponse: { name: "read", response: { output: "done" } } }] },
  ];
  assert.deepEqual(rows({ contents: google }), expected("contents"));
});

Deno.test("the outline of any payload leaves out none of its fields, and each path leads to its list", () => {
  const names = fc.constantFrom("tools", "content", "parts", "function", "source", "role", "type", "functionResponse");
  const value = fc.anything({ key: names, values: [fc.jsonValue(), fc.constant("long ".repeat(50))] });
  fc.assert(
    fc.property(fc.dictionary(names, value), (payload) => {
      const { fields, groups } = payloadOutline(payload);
      const shown = [...fields.map(([name]) => name), ...groups.map(({ title }) => title)];
      assert.deepEqual(new Set(shown.map((name) => name.split(".")[0])), new Set(Object.keys(payload)));
      for (const { path, single, parts } of groups) {
        const found = path.reduce((inner: unknown, step) => (inner as Record<string, unknown>)[step], payload);
        assert.equal(single ? 1 : (found as unknown[]).length, parts.length);
      }
    }),
    { seed: 5, numRuns: 300 },
  );
});

Deno.test("a value is marked as clipped exactly when it was changed", () => {
  const long = fc.nat(30_000).map((length) => "x".repeat(length));
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.jsonValue(), long)), (original) => {
      const { value, clipped } = clipValue(original);
      assert.equal(clipped, JSON.stringify(value) !== JSON.stringify(original));
      assert.ok(JSON.stringify(value).length < 110_000);
    }),
    { seed: 5 },
  );
});
