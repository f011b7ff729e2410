import * as fc from "fast-check";
import assert from "node:assert/strict";
import { entriesFromEnd } from "../../features/sessions/entries_from_end.ts";
import { lastEntry } from "../../features/sessions/last_entry.ts";

function withFile(check: (path: string) => void) {
  const path = Deno.makeTempFileSync();
  try {
    check(path);
  } finally {
    Deno.removeSync(path);
  }
}

const padding = fc.oneof(fc.nat(40), fc.integer({ min: 4000, max: 4200 }), fc.integer({ min: 130_900, max: 300_000 }));
const line = fc.oneof(
  fc.tuple(fc.constantFrom("message", "session_info", "session"), padding, padding, fc.nat()).map((
    [type, before, after, id],
  ) => JSON.stringify({ before: "x".repeat(before), type, id, after: "名".repeat(after / 3) })),
  fc.constantFrom(
    "",
    '{"type":"session_info","name":"torn',
    '{"type":"message","details":{"type":"session_info"}}',
    '{ "type" : "session_info" }\r',
  ),
);

Deno.test("the byte scan agrees with parsing every line", () =>
  withFile((path) =>
    fc.assert(
      fc.property(fc.array(line, { maxLength: 8 }), fc.constantFrom("", "\n"), (lines, ending) => {
        Deno.writeTextFileSync(path, lines.join("\n") + ending);
        const parsed = lines.filter((text) => text !== "" && !text.endsWith("torn")).map((text) => JSON.parse(text));
        assert.deepEqual([...entriesFromEnd(path)], parsed.toReversed());
        assert.deepEqual(lastEntry(path), parsed.findLast(({ type }) => type !== "session"));
        assert.deepEqual(lastEntry(path, "session_info"), parsed.findLast(({ type }) => type === "session_info"));
      }),
      { seed: 1, numRuns: 100 },
    )
  ));

Deno.test("a type that straddles two reads is found", () =>
  withFile((path) => {
    for (const around of [4096, 4096 + 128 * 1024]) {
      for (let length = around - 45; length < around + 5; length++) {
        Deno.writeTextFileSync(path, `{"type":"session_info"}\n${"x".repeat(length)}\n`);
        assert.deepEqual(lastEntry(path, "session_info"), { type: "session_info" });
      }
    }
  }));

Deno.test("two scans can be under way at once", () =>
  withFile((path) => {
    Deno.writeTextFileSync(path, `{"type":"a"}\n{"pad":"${"x".repeat(9000)}"}\n{"type":"b"}\n{"type":"c"}\n`);
    const seen = [...entriesFromEnd(path, '"type"').map(({ type }) => `${type}${lastEntry(path, "a")?.type}`)];
    assert.deepEqual(seen, ["ca", "ba", "aa"]);
  }));
