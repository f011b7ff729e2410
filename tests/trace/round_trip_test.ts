import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import * as fc from "fast-check";
import { createSessionTexts } from "../../features/trace/capture/session_texts.ts";
import { LARGE_TEXT } from "../../features/trace/store/imprint.ts";
import { createMasker } from "../../features/trace/store/mask.ts";
import { readResumption } from "../../features/trace/store/read_resumption.ts";
import { rewriteTrace } from "../../features/trace/store/rewrite_trace.ts";
import { createTraceWriter } from "../../features/trace/store/trace_writer.ts";
import { createTempFolder, sampleText } from "../_support/mod.ts";
import { readText, startWriter, writeCall, writePayloads } from "./written_trace.ts";

const OPERATORS = ["$", "$join", "$json", "$raw", "$same", "$patch", "$list"];
const key = fc.constantFrom(
  ...OPERATORS,
  ...[
    "__proto__",
    "constructor",
    "toJSON",
    "length",
    "copy",
    "add",
    "id",
    "arguments",
    "0",
    "7",
    "",
    "a",
    "b",
    "\ud83d",
  ],
);
const PAGE = `${sampleText(1, 300)}😀😀${sampleText(2, 400)}`;
const oddText = fc.string({
  unit: fc.constantFrom("a", '"', "\\", "\n", "\0", "\u2028", "\ud83d", "\ude00", "😁", "é"),
});
const text = fc.oneof(
  oddText,
  fc.tuple(fc.constantFrom(0, 64, 300, 301, 302, 303, PAGE.length), oddText, fc.nat(3)).map(([at, middle, dropped]) =>
    PAGE.slice(0, at) + middle + PAGE.slice(at + dropped)
  ),
  fc.nat(2).map((seed) => `data:image/png;base64,${"QUJD".repeat(60 + seed)}`),
  fc.constantFrom(
    '{"a":1}',
    '{"a": 1}',
    '{"$":"x"}',
    '{"b":1,"0":2}',
    '{"a":1.0}',
    '{"__proto__":{"$same":true}}',
    "{",
  ),
);
const scalar = fc.oneof(
  { weight: 3, arbitrary: text },
  fc.constantFrom(null, true, false, 0, -0, 1.5, 1e21, NaN, Infinity, undefined, new Date(0), new Date(1)),
);
const { value } = fc.letrec<{ value: unknown }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    scalar,
    fc.array(tie("value"), { maxLength: 5 }),
    fc.array(fc.tuple(key, tie("value")), { maxLength: 4 }).map((fields) => Object.fromEntries(fields)),
    fc.tuple(key, tie("value")).map(([name, child]) => ({ toJSON: () => ({ [name]: child }), hidden: 1 })),
  ),
}));

/** One change to a request: where it goes down to, and what it does there. */
const edit = fc.record({
  path: fc.array(fc.nat(7), { maxLength: 3 }),
  action: fc.constantFrom("add", "add", "insert", "remove", "replace", "reverse", "repeat", "keep"),
  at: fc.nat(7),
  key,
  value,
});
type Edit = typeof edit extends fc.Arbitrary<infer Made> ? Made : never;

function applyEdit(old: unknown, change: Edit): unknown {
  if (typeof old !== "object" || old === null) return change.value;
  const fields = Object.entries(old);
  const [step, ...path] = change.path;
  const at = (step ?? change.at) % (fields.length || 1);
  if (step !== undefined && fields[at]) fields[at][1] = applyEdit(fields[at][1], { ...change, path });
  else if (change.action === "add") fields.push([change.key, change.value]);
  else if (change.action === "insert") fields.splice(at, 0, [change.key, change.value]);
  else if (change.action === "remove") fields.splice(at, 1);
  else if (change.action === "reverse") fields.reverse();
  else if (change.action === "repeat") fields.push(...fields.slice(at));
  else if (change.action === "replace") return change.value;
  return Array.isArray(old) ? fields.map(([, child]) => child) : Object.fromEntries(fields);
}

/** Requests that each differ a little from the one before. */
const requests = fc.tuple(
  fc.array(value, { maxLength: 8 }),
  value,
  fc.array(edit, { minLength: 1, maxLength: 25, size: "max" }),
)
  .map(([messages, tools, edits]) => {
    let payload: unknown = { messages, tools };
    return edits.map((change) => payload = applyEdit(payload, change));
  });

function assertRebuilt(text: string, payloads: unknown[], order = payloads.map((_, index) => index)) {
  const trace = readText(text);
  assert.deepEqual(trace.skipped, []);
  // All are loaded before any is compared, since rebuilding one must not change another.
  const rebuilt = order.map((index) => trace.payload(index + 1));
  assert.deepEqual(rebuilt.map((each) => JSON.stringify(each)), order.map((index) => JSON.stringify(payloads[index])));
}

Deno.test("any sequence of requests is rebuilt exactly, in any order", async () => {
  await fc.assert(
    fc.property(requests, fc.array(fc.nat(), { maxLength: 12 }), (payloads, picks) => {
      const text = writePayloads(payloads);
      assertRebuilt(text, payloads);
      assertRebuilt(text, payloads, picks.map((pick) => pick % payloads.length));
      assertRebuilt(rewriteTrace(readText(text), createMasker()), payloads);
    }),
    { seed: 1, numRuns: 400 },
  );
});

Deno.test("a long history that grows, and is edited anywhere on the way, is rebuilt exactly", async () => {
  const step = fc.record({ added: fc.array(value, { maxLength: 8 }), place: fc.nat(), change: edit });
  await fc.assert(
    fc.property(fc.array(step, { minLength: 30, maxLength: 30 }), (steps) => {
      let messages: unknown[] = ["first"];
      const payloads = steps.map(({ added, place, change }) => {
        messages = applyEdit([...messages, ...added], { ...change, path: [place, ...change.path] }) as unknown[];
        return { messages };
      });
      assertRebuilt(writePayloads(payloads), payloads);
    }),
    { seed: 4, numRuns: 40 },
  );
});

Deno.test("requests of every kind, from two writers that take turns and resume, are rebuilt exactly", async () => {
  const turn = fc.record({
    who: fc.nat(1),
    resumes: fc.nat(4).map((draw) => draw === 0),
    kind: fc.constantFrom("agent", "agent", "agent", "cache_warm", "compaction", "extension"),
  });
  using folder = createTempFolder();
  await fc.assert(
    fc.asyncProperty(requests, fc.array(turn, { minLength: 25, maxLength: 25 }), async (payloads, turns) => {
      const file = folder.write("trace.jsonl", "");
      const writers = [startWriter(), startWriter()];
      const contexts = payloads.map((_, index) =>
        payloads.slice(Math.max(0, index - 3), index + 1).map((details) => ({ role: "custom", details }))
      );
      let text = "";
      for (const [index, payload] of payloads.entries()) {
        const { who, resumes, kind } = turns[index];
        if (resumes) (writers[who] = startWriter()).resume(await readResumption(file, new AbortController().signal));
        const lines = writeCall(writers[who], index + 1, { payload, messages: contexts[index] }, { kind });
        appendFileSync(file, lines);
        text += lines;
      }
      assertRebuilt(text, payloads);
      const trace = readText(text);
      for (const { number } of trace.calls.toReversed()) {
        assert.equal(JSON.stringify(trace.context(number)!.messages), JSON.stringify(contexts[number - 1]));
      }
    }),
    { seed: 2, numRuns: 100 },
  );
});

Deno.test("large texts that differ from the session's in one place are recorded as they were sent", async () => {
  const kept = sampleText(3, LARGE_TEXT + 100);
  const entry = { type: "message", parentId: null, message: { role: "user", content: [{ text: kept }] } };
  const session = { getLeafId: () => "leaf", getEntry: () => entry };
  const variant = fc.tuple(
    fc.constantFrom("", "data:image/png;base64,", "data:image/gif;base64,"),
    fc.option(fc.constantFrom(0, 1, 700, kept.length - 1, kept.length), { freq: 2 }),
  ).map(([prefix, at]) => prefix + (at === null ? kept : `${kept.slice(0, at)}#${kept.slice(at + 1)}`));
  const item = fc.oneof(variant, variant.map((url) => ({ url })), fc.constant({ url: { prefix: "", data: kept } }));
  await fc.assert(
    fc.property(fc.array(fc.array(item, { maxLength: 2 }), { minLength: 20, maxLength: 20 }), (lists) => {
      const writer = createTraceWriter(createMasker(), { share: createSessionTexts(session as never, assert.fail) });
      writer.header({ sessionId: "s1" });
      const payloads = lists.map((messages) => ({ messages }));
      assertRebuilt(payloads.map((payload, index) => writeCall(writer, index + 1, { payload })).join(""), payloads);
    }),
    { seed: 5, numRuns: 60 },
  );
});

Deno.test("a request that is changed in place between calls is recorded as it was each time", () => {
  const writer = startWriter();
  const payload = { messages: [{ content: [{ text: "one" }] }] };
  let text = writeCall(writer, 1, { payload });
  payload.messages[0].content[0].text = "two";
  text += writeCall(writer, 2, { payload });
  assertRebuilt(text, [{ messages: [{ content: [{ text: "one" }] }] }, payload]);
});

Deno.test("two writers that each store a text as a variation on the other's leave both readable", () => {
  const [monday, tuesday] = ["Monday", "Tuesday"].map((day) => ({ system: `${PAGE} ${day}` }));
  const [first, second] = [startWriter(), startWriter()];
  const text = writeCall(first, 1, { payload: monday }) + writeCall(second, 2, { payload: tuesday }) +
    writeCall(first, 3, { payload: tuesday }) + writeCall(second, 4, { payload: monday });
  assertRebuilt(text, [monday, tuesday, tuesday, monday]);
});

Deno.test("a moving cache marker and a clock in the prompt cost little, over more than one chain", () => {
  const prompt = sampleText(0, 8000);
  const texts = Array.from({ length: 450 }, (_, index) => sampleText(index + 1, 2000));
  const payloads = texts.map((_, last) => ({
    system: `${prompt.slice(0, 4000)} It is ${last}. ${prompt.slice(4000)}`,
    messages: texts.slice(last - last % 150, last + 1).map((text) => ({
      role: "user",
      content: [{ type: "text", text, cache_control: text === texts[last] ? { type: "ephemeral" } : undefined }],
    })),
  }));
  const text = writePayloads(payloads);
  assertRebuilt(text, payloads, [449, 0, 199, 200, 201, 150, 149, 448, 400]);
  assert.ok(text.length < 1.6 * texts.join("").length, `${text.length} characters`);
});

Deno.test("a message that a call repeats is the same object", () => {
  const messages = [1, 2, 3, 4].map((seed) => ({ role: "user", content: sampleText(seed, seed * 100) }));
  const trace = readText(writePayloads([1, 2, 3, 4].map((count) => ({ messages: messages.slice(0, count) }))));
  const [fourth, second] = [4, 2].map((number) => (trace.payload(number) as { messages: object[] }).messages);
  assert.deepEqual(second.map((message, index) => message === fourth[index]), [true, true]);
});
