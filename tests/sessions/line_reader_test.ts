import assert from "node:assert/strict";
import * as fc from "fast-check";
import { type ByteSource, createMemorySource } from "../../features/sessions/byte_source.ts";
import { createLineReader, MAX_LINE_BYTES, type SkippedLine } from "../../features/sessions/line_reader.ts";
import { parseLine } from "../../features/sessions/parse_line.ts";
import { cutAt, encode } from "./session_fixture.ts";

function collect(source: ByteSource) {
  const records: { record: unknown; offset: number }[] = [];
  const skipped: SkippedLine[] = [];
  const reader = createLineReader(source, {
    line(bytes, offset) {
      const record = parseLine(bytes);
      if (record) records.push({ record, offset });
    },
    skip: (line) => skipped.push(line),
  });
  return { reader, records, skipped };
}

const anyLine = fc.oneof(
  fc.string({ unit: "grapheme" }).map((text) => ({ text: JSON.stringify({ text }), record: { text } })),
  fc.constantFrom("", "  ").map((text) => ({ text })),
  fc.constantFrom('{"torn":"日本', "nonsense", "\0\0\0").map((text) => ({ text, reason: "is not JSON" })),
  fc.constantFrom("[1]", "null", "12").map((text) => ({ text, reason: "is not a JSON object" })),
) as fc.Arbitrary<{ text: string; record?: object; reason?: string }>;

Deno.test("each line is read once, however the source grows and the reading is paced", async () => {
  const steps = fc.constantFrom(1, 7, 64, Infinity);
  await fc.assert(
    fc.property(
      fc.array(anyLine),
      fc.array(fc.nat()),
      steps,
      fc.constantFrom("\n", "\r\n"),
      (lines, cuts, step, end) => {
        const source = createMemorySource("a");
        const { reader, records, skipped } = collect(source);
        for (const piece of cutAt(encode(lines.map(({ text }) => text + end).join("")), cuts)) {
          source.append(piece);
          while (reader.advance(step));
        }
        const offsetOf = (index: number) => encode(lines.slice(0, index).map(({ text }) => text + end).join("")).length;
        assert.deepEqual(records, lines.flatMap(({ record }, at) => record ? { record, offset: offsetOf(at) } : []));
        assert.deepEqual(skipped, lines.flatMap(({ reason }, at) => reason ? { line: at + 1, reason } : []));
        assert.deepEqual([reader.position(), reader.unfinishedLine()], [source.size(), undefined]);
      },
    ),
    { seed: 2, numRuns: 500 },
  );
});

Deno.test("a torn last line waits for its rest", () => {
  const source = createMemorySource("a", encode('{"a":1}\n{"b":'));
  const { reader, records, skipped } = collect(source);
  reader.advance();
  assert.deepEqual([records.length, reader.unfinishedLine()], [1, 2]);
  source.append(encode("2}"));
  reader.advance();
  assert.deepEqual([records[1].record, reader.unfinishedLine(), skipped], [{ b: 2 }, undefined, []]);
});

Deno.test("a line past the size limit is skipped without being held in memory", () => {
  const tail = encode('\n{"a":1}\n');
  const length = MAX_LINE_BYTES + 1;
  const filler = new Uint8Array(1024 * 1024).fill(120);
  const { reader, records, skipped } = collect({
    name: "a",
    size: () => length + tail.length,
    read(offset, wanted) {
      assert.ok(wanted <= filler.length);
      if (offset + wanted <= length) return filler.subarray(0, wanted);
      const before = Math.max(0, length - offset);
      return Uint8Array.from([...filler.subarray(0, before), ...tail.subarray(Math.max(0, offset - length))]);
    },
  });
  reader.advance();
  assert.deepEqual(skipped, [{ line: 1, reason: "is longer than 128 MB" }]);
  assert.deepEqual(records, [{ record: { a: 1 }, offset: length + 1 }]);
});

Deno.test("nesting is allowed up to the limit, and refused past it at any depth", () => {
  const nested = (depth: number) => encode(`{"a":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`);
  assert.ok(parseLine(nested(500)));
  for (const depth of [501, 200_000]) assert.throws(() => parseLine(nested(depth)), /nests deeper than 500/);
});
