import assert from "node:assert/strict";
import * as fc from "fast-check";
import { diffCalls } from "../../features/trace/explain/diff_calls.ts";
import { diffText, type TextRun } from "../../features/trace/explain/diff_text.ts";
import { chat, tokens, traceOfPayloads } from "./trace_fixture.ts";

const without = (runs: TextRun[], kind: string) =>
  runs.filter((run) => run.kind !== kind).map((run) => run.text).join("");
const marked = (runs: TextRun[]) =>
  runs.map(({ kind, text }) => ({ same: text, folded: "…", added: `{${text}}`, removed: `[${text}]` })[kind]).join("");
const diffOf = (before: unknown, after: unknown) =>
  diffCalls(traceOfPayloads([{ payload: before }, { payload: after }]), { to: 2 });

Deno.test("a text difference gives back both texts, and splits no character", async () => {
  const piece = fc.constantFrom(
    "a",
    "word",
    " ",
    "\n",
    "😀",
    "😁",
    "数",
    "据",
    ".",
    "é",
    "x😀".repeat(61),
    "line\n".repeat(70),
  );
  const text = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(""));
  await fc.assert(
    fc.property(text, text, text, (a, b, shared) => {
      const [before, after] = [shared + a + shared, shared + b + shared];
      const runs = diffText(before, after);
      assert.deepEqual([without(runs, "added"), without(runs, "removed")], [before, after]);
      assert.ok(runs.every((run) => run.text && run.text.isWellFormed()));
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("words change whole, CJK by the character, and long unchanged runs fold", () => {
  assert.equal(
    marked(diffText("use tabs in all files", "use spaces in some files")),
    "use [tabs]{spaces} in [all]{some} files",
  );
  assert.equal(marked(diffText("不要修改数据库", "不要删除数据库")), "不要[修改]{删除}数据库");
  const filler = "the same line\n".repeat(100);
  const runs = diffText(`${filler}old${filler}`, `${filler}new${filler}`);
  assert.deepEqual(runs.map((run) => run.kind), ["folded", "same", "removed", "added", "same", "folded"]);
});

Deno.test("two unrelated texts of megabytes are shown as replaced", () => {
  const [before, after] = ["a", "b"].map((mark) => Array.from({ length: 200_000 }, (_, n) => `${mark}${n}`).join("\n"));
  assert.deepEqual(diffText(before, after).map((run) => run.kind), ["removed", "added"]);
});

Deno.test("the rows of a difference turn one list of messages into the other", async () => {
  const list = fc.array(fc.constantFrom("a", "b", "c", "one two three", "one two four"), { maxLength: 12 });
  await fc.assert(
    fc.property(list, list, (before, after) => {
      const [old, fresh] = [[...before], [] as string[]];
      for (const row of diffOf(chat("s", ...before), chat("s", ...after)).messages) {
        if (row.change !== "removed") assert.equal(row.position, fresh.length + 1);
        if (row.change === "unchanged") fresh.push(...old.splice(0, row.count));
        else {
          if (row.change !== "added") assert.equal(without(row.runs, "added"), old.shift());
          if (row.change !== "removed") fresh.push(without(row.runs, "removed"));
        }
      }
      assert.deepEqual([old, fresh], [[], after]);
    }),
    { seed: 2, numRuns: 300 },
  );
});

Deno.test("prompt sections are compared by name, also when they move", () => {
  const prompt = (...names: string[]) =>
    ["Hello.", ...names.map((name) => `<${name}>\n${name}\n</${name}>`)].join("\n\n");
  const { sections } = diffOf(chat(prompt("a", "b", "c")), chat(prompt("c", "b", "d")));
  assert.deepEqual(sections.map(({ name, change }) => `${change} ${name}`), ["removed a", "moved c", "added d"]);
  assert.deepEqual(diffOf(chat(prompt("a")), chat(`${prompt("a")}\n`)).sections.map(({ name }) => name), ["prompt"]);
});

Deno.test("a moving cache marker is no change, in Anthropic's form or Bedrock's", () => {
  const cache_control = { type: "ephemeral" };
  const pairs = [
    [{ role: "user", content: [{ type: "text", text: "Hi", cache_control }] }, { role: "user", content: "Hi" }],
    [{ role: "user", content: [{ text: "Hi" }, { cachePoint: { type: "default" } }] }, {
      role: "user",
      content: [{ text: "Hi" }],
    }],
  ];
  for (const [marked, plain] of pairs) {
    const diff = diffOf({ messages: [marked], tools: [{ name: "t", cache_control }] }, {
      messages: [plain],
      tools: [{ name: "t" }],
    });
    assert.deepEqual([diff.messages.map((row) => row.change), diff.tools], [["unchanged"], []]);
  }
});

Deno.test("a changed image or parameter shows, and the default base is no side call", () => {
  const look = (url: string) => ({ role: "user", content: [{ type: "image_url", image_url: { url } }] });
  const trace = traceOfPayloads([
    { payload: { messages: [look("data:1")], temperature: 0 } },
    { payload: chat("Summarise", tokens(10)), kind: "extension" },
    { payload: { messages: [look("data:2")], top_p: 1 } },
  ]);
  const { from, messages, parameters } = JSON.parse(JSON.stringify(diffCalls(trace, { to: 3 })));
  assert.deepEqual([from, messages[0].change, messages[0].runs], [1, "edited", [{ kind: "same", text: "[image]" }]]);
  assert.deepEqual(parameters, [{ name: "temperature", before: 0 }, { name: "top_p", after: 1 }]);
  assert.equal(diffCalls(trace, { to: 2 }).from, null);
});

Deno.test("a request that is not known is said to be so", () => {
  assert.deepEqual(diffOf(undefined, chat("s", "a")).limits, ["The request of call 1 is not known."]);
});
