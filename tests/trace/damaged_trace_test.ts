import assert from "node:assert/strict";
import { appendFileSync, rmSync } from "node:fs";
import * as fc from "fast-check";
import { createFileSource } from "../../features/sessions/file_source.ts";
import { MAX_LINE_BYTES } from "../../features/sessions/line_reader.ts";
import { parseTrace } from "../../features/trace/store/parse_trace.ts";
import type { Trace } from "../../features/trace/types.ts";
import { createTempFolder, sampleText } from "../_support/mod.ts";
import { cutAt, encode, jsonl, sessionText } from "../sessions/session_fixture.ts";
import { readText, source, startWriter, writeCall, writePayloads } from "./written_trace.ts";

const writer = startWriter();
const MESSAGES = [1, 2, 3, 4].map((seed) => ({ role: "user", content: `${sampleText(0, 600)} é ${seed}` }));
const CALLS = MESSAGES.map((_, index) => {
  const messages = MESSAGES.slice(0, index + 1);
  if (index === 2) writer.summary("w-0", { messagesToSummarize: messages, turnPrefixMessages: [] });
  if (index === 3) writer.summaryEnd("w-0", { summary: "Short" });
  writer.tool({ toolCallId: "t", name: "read", startedAt: 1, endedAt: 2, isError: false });
  const payload = { messages, call: { arguments: '{"$":1}' } };
  return writeCall(
    writer,
    index + 1,
    { messages, payload },
    index === 2 ? { kind: "compaction", summaryId: "w-0" } : {},
  );
});
const TEXT = CALLS.join("");
const LINES = TEXT.trim().split("\n");
const PARTS = ["context", "payload", "output", "attempts", "summaryDetails"] as const;

const everything = (trace: Trace) =>
  trace.calls.map((call) => ({ call, bodies: PARTS.map((part) => trace[part](call.number)) }));
const WHOLE = everything(readText(TEXT));

/** A trace whose one call has this stored payload, after these `value` lines. */
const stored = (payload: unknown, values: Record<string, unknown> = {}) =>
  jsonl([
    ...Object.entries(values).map(([id, value]) => ({ type: "value", value, id })),
    { type: "call", id: "w-1", kind: "agent", at: 1 },
    { type: "request", call: "w-1", payload },
  ]);
/** Values `v0` to `v<count>`, each made from a reference to the one before. */
const tower = (count: number, make: (below: object) => unknown) =>
  Object.fromEntries(Array.from({ length: count + 1 }, (_, n) => [`v${n}`, n ? make({ $: `v${n - 1}` }) : 'a"b']));

Deno.test("a trace cut anywhere keeps every finished call, and takes more after it", async () => {
  await fc.assert(
    fc.property(fc.nat(TEXT.length), (cut) => {
      const finished = CALLS.filter((_, index) => CALLS.slice(0, index + 1).join("").length <= cut + 1).length;
      const trace = readText(`${TEXT.slice(0, cut)}\n${writeCall(startWriter(), 9, { payload: MESSAGES })}`);
      for (let number = 1; number <= finished; number++) {
        assert.deepEqual([trace.call(number), trace.payload(number)], [
          WHOLE[number - 1].call,
          WHOLE[number - 1].bodies[1],
        ]);
      }
      assert.ok(trace.calls.slice(finished, -1).every((call) => call.status === "interrupted"));
      assert.deepEqual(trace.payload(trace.calls.length), MESSAGES);
      assert.ok(trace.skipped.length <= 1);
    }),
    { seed: 5, numRuns: 200 },
  );
});

Deno.test("a trace read while it is written, in pieces of any size, ends up the same", async () => {
  await fc.assert(
    fc.property(fc.array(fc.nat(), { maxLength: 12 }), (cuts) => {
      const growing = source("");
      const trace = parseTrace({ session: source(sessionText([])), traces: [growing] });
      for (const piece of cutAt(encode(TEXT), cuts)) {
        growing.append(piece);
        assert.notEqual(trace.refresh(), "replaced");
        everything(trace);
      }
      assert.deepEqual([everything(trace), trace.skipped, trace.toolRuns.length], [WHOLE, [], 4]);
      assert.equal(trace.refresh(), "unchanged");
    }),
    { seed: 6 },
  );
});

Deno.test("a lost line costs calls or parts of them, with the cause, and never gives a wrong body", () => {
  for (const lost of LINES.keys()) {
    const trace = readText(LINES.with(lost, "\0garbage").join("\n"));
    assert.deepEqual(trace.skipped.map(({ line }) => line), [lost + 1]);
    for (const { id, number } of trace.calls) {
      let payload;
      try {
        payload = trace.payload(number);
      } catch (error) {
        assert.match(String(error), /Cannot rebuild call \d: the (value ".*"|request .*) is missing/);
      }
      if (payload) assert.deepEqual(payload, WHOLE.find(({ call }) => call.id === id)!.bodies[1]);
    }
  }
});

Deno.test("any field of any line may hold anything", async () => {
  const operand = fc.constantFrom(null, 1, "x", [], {}, [null], [[]], [{ copy: [2, 1] }], [{ add: 1 }], [{
    copy: "ab",
  }]);
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.constantFrom(undefined, { toString: 1, valueOf: 1 }, [{ toString: 1 }], "w-1", "w-4", -1e300),
    fc.tuple(fc.constantFrom("$", "$join", "$json", "$raw", "$same", "$patch", "$list"), operand).map((field) =>
      Object.fromEntries([field])
    ),
  );
  const damage = fc.record({
    line: fc.nat(LINES.length - 1),
    path: fc.array(fc.nat(), { minLength: 1, maxLength: 5 }),
    junk,
  });
  function replace(value: Record<string, unknown>, [step, ...path]: number[], junk: unknown) {
    const key = Object.keys(value)[step % Object.keys(value).length];
    const child = value[key];
    if (path.length > 0 && typeof child === "object" && child) replace(child as typeof value, path, junk);
    else value[key] = structuredClone(junk);
  }
  await fc.assert(
    fc.property(fc.array(damage, { minLength: 1, maxLength: 4 }), (damages) => {
      const records = LINES.map((line) => JSON.parse(line));
      for (const { line, path, junk } of damages) replace(records[line], path, junk);
      const trace = readText(jsonl(records));
      for (const { reason } of trace.skipped) assert.match(reason, /^(is|repeats) /);
      for (const call of trace.calls) {
        assert.ok([call.startedAt, call.masked, call.usage?.cost.total ?? 0].every(Number.isFinite));
        for (const part of PARTS) {
          try {
            JSON.stringify(trace[part](call.number));
          } catch (error) {
            // Our own words, and no TypeError's.
            assert.equal(((error as Error).cause as Error)?.name, "Error", String(error));
          }
        }
      }
    }),
    { seed: 7, numRuns: 1000 },
  );
});

Deno.test("references that circle, multiply or nest without end are refused, each time, with the cause", () => {
  const nested = (depth: number, inner: unknown): unknown => depth === 0 ? inner : [nested(depth - 1, inner)];
  const cases: [string, RegExp][] = [
    [stored({ $: "a" }, { a: [{ $: "b" }, { $: "b" }], b: { next: { $: "a" } } }), /in a cycle/],
    [stored({ $: "a" }, { a: { $join: [["a", 0, 1]] } }), /in a cycle/],
    [stored({ $: "v60" }, tower(60, (below) => [below, below])), /a value expands to more than 500 MB/],
    [stored([{ $: "v24" }, ...Array(9).fill([{ $: "v24" }])], tower(24, (below) => [below, below])), /500 MB/],
    [stored({ $: "v60" }, tower(60, (below) => ({ $join: [below, below] }))), /a text expands to more than 128 MB/],
    [
      stored(Array(99).fill({ $json: { $: "v22" } }), tower(22, (below) => ({ $join: [below, below] }))),
      /JSON text expands to more than 128 MB/,
    ],
    [stored([1, 2, 3].map((n) => ({ $: `v${n}` })), tower(3, (below) => nested(400, below))), /nests deeper than 500/],
    [stored({ $: "v5000" }, tower(5000, (below) => below)), /nest too deep/],
    [stored({ $: "gone" }), /the value "gone" is missing from "t.jsonl"/],
    [stored({ $join: [["a", 0, 9]] }, { a: "short" }), /lies outside its source/],
  ];
  for (const [text, cause] of cases) {
    const trace = readText(text);
    for (const _attempt of [1, 2]) assert.throws(() => trace.payload(1), cause);
  }
});

Deno.test("a list that doubles with each call is refused", () => {
  const doubling = (item: string) =>
    readText(
      stored([item]) + jsonl(
        Array.from({ length: 40 }, (_, n) => [
          { type: "call", id: `w-${n + 2}`, kind: "agent", at: n + 2 },
          {
            type: "request",
            call: `w-${n + 2}`,
            base: `w-${n + 1}`,
            payload: { $list: Array(2).fill({ copy: [0, 2 ** n] }) },
          },
        ]).flat(),
      ),
    );
  assert.throws(() => doubling("a").payload(41), /more than a million items/);
  assert.throws(() => doubling("a".repeat(100_000)).payload(15), /expands to more than 500 MB/);
});

Deno.test("a line that is too deep, too long, foreign or from a newer release is skipped, with the cause", () => {
  const lines = [
    `{"type":"request","call":"w-1","payload":${"[".repeat(100_000)}${"]".repeat(100_000)}}`,
    "x".repeat(MAX_LINE_BYTES + 1),
    "[]",
    '{"type":"weather"}',
    '{"type":"trace"}',
    LINES.find((line) => line.startsWith('{"type":"call"')),
    '{"type":"trace","version":2}',
    '{"type":"call","id":"x-1","at":1}',
  ];
  const trace = readText(`${TEXT}${lines.join("\n")}\n${TEXT.slice(0, TEXT.indexOf("\n") + 9)}`);
  assert.deepEqual(trace.skipped.map(({ reason }) => reason), [
    "nests deeper than 500",
    "is longer than 128 MB",
    "is not a JSON object",
    "is not a trace record",
    "is a header with no version",
    'repeats the call "w-1"',
    ...Array(2).fill("is in trace format 2, which needs a newer pi-logbook"),
    "is unfinished",
  ]);
  assert.deepEqual(everything(trace), WHOLE);
});

Deno.test("a damaged value is made good by a later copy", () => {
  const broken = TEXT.replace('{"type":"value","value":"', '{"type":"value","value":"\0');
  assert.throws(() => readText(broken).payload(1), /the line at byte \d+ of "t.jsonl" is not JSON/);
  const mended = readText(broken + writeCall(startWriter(), 9, { payload: MESSAGES }));
  assert.deepEqual(everything(mended).slice(0, 4), WHOLE);
});

Deno.test("a trace saved with a byte order mark, CRLF, blank lines or spaces reads the same", () => {
  const spaced = LINES.map((line) => JSON.stringify(JSON.parse(line), null, 1).replace(/\n */g, " "));
  for (const text of [`\ufeff${TEXT}`, LINES.join("\r\n"), LINES.join("\n\n \n"), spaced.join("\n")]) {
    const trace = readText(text);
    assert.deepEqual([everything(trace), trace.skipped], [WHOLE, []]);
  }
});

Deno.test("a trace that was removed is reported as replaced, even once a new one has outgrown it", () => {
  using folder = createTempFolder();
  const file = folder.write("t.jsonl", writePayloads(["old"]));
  const open = () => parseTrace({ session: source(sessionText([])), traces: [createFileSource(file)] });
  const [early, late] = [open(), open()];
  rmSync(file);
  assert.equal(early.refresh(), "replaced");
  appendFileSync(file, TEXT);
  assert.equal(late.refresh(), "replaced");
});
