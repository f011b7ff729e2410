import assert from "node:assert/strict";
import { appendFileSync, readFileSync, rmSync } from "node:fs";
import * as fc from "fast-check";
import { createMemorySource } from "../../features/sessions/byte_source.ts";
import { messageText } from "../../features/sessions/message_text.ts";
import { contextAt, readSession, type Session } from "../../features/sessions/mod.ts";
import { parseSession } from "../../features/sessions/parse_session.ts";
import { createTempFolder } from "../_support/mod.ts";
import {
  chain,
  cutAt,
  encode,
  header,
  jsonl,
  message,
  parseText,
  sessionRows,
  sessionText,
} from "./session_fixture.ts";

const contents = ({ header, entries, name, labels, skipped }: Session) => ({ header, entries, name, labels, skipped });
const ids = (entries: readonly { id: string }[]) => entries.map(({ id }) => id);

Deno.test("a session that grows in any pieces ends up as one read whole", async () => {
  await fc.assert(
    fc.property(sessionRows(), fc.array(fc.nat()), ([first, ...rest], cuts) => {
      const source = createMemorySource("s.jsonl", encode(jsonl([first])));
      const session = parseSession(source);
      for (const piece of cutAt(encode(jsonl(rest)), cuts)) {
        const before = session.entries.length;
        source.append(piece);
        assert.equal(session.refresh(), session.entries.length > before ? "grown" : "unchanged");
      }
      assert.deepEqual(contents(session), contents(parseText(jsonl([first, ...rest]))));
    }),
    { seed: 3, numRuns: 200 },
  );
});

Deno.test("a refused line that arrives before its newline does not shift the ids of format 1", () => {
  const [start, rest] = [`${jsonl([header({ version: 1 })])}{"no":"type"}`, `\n${jsonl([message("user", "a")])}`];
  const source = createMemorySource("s.jsonl", encode(start));
  const session = parseSession(source);
  source.append(encode(rest));
  session.refresh();
  assert.deepEqual(contents(session), contents(parseText(start + rest)));
});

Deno.test("a BOM, CRLF, blank lines and a missing last newline change nothing", async () => {
  await fc.assert(
    fc.property(sessionRows(), (rows) => {
      const text = jsonl(rows);
      const saved = [
        `\ufeff${text}`,
        text.replaceAll("\n", "\r\n"),
        `\n${text.replaceAll("\n", "\n \n")}`,
        text.trim(),
      ];
      for (const variant of saved) assert.deepEqual(contents(parseText(variant)), contents(parseText(text)));
    }),
    { seed: 4, numRuns: 50 },
  );
});

/** Reads all there is to read of a damaged session, which may only be refused with a cause. */
function readEverything(bytes: Uint8Array): void {
  let session: Session;
  try {
    session = parseSession(createMemorySource("s.jsonl", bytes));
  } catch (error) {
    return assert.match((error as Error).message, /^Cannot read "s.jsonl" as a Pi session: \w/);
  }
  for (const { id } of session.entries) {
    assert.equal(session.branch(id)[0].parentId, null);
    for (const each of contextAt(session, id)) assert.equal(typeof messageText(each), "string");
  }
  for (const { reason } of session.skipped) assert.match(reason, /^(is|has|repeats|nests) /);
}

Deno.test("damaged bytes never crash the reader", async () => {
  await fc.assert(
    fc.property(sessionRows(), fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1 }), (rows, changes) => {
      const bytes = encode(jsonl(rows));
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      readEverything(bytes);
    }),
    { seed: 5, numRuns: 300 },
  );
});

Deno.test("a field of any type never crashes the reader", async () => {
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom<unknown>({ toString: 1 }, [null], "e1", undefined),
  );
  await fc.assert(
    fc.property(sessionRows(), fc.array(fc.tuple(fc.nat(), fc.nat(), value), { minLength: 5 }), (rows, changes) => {
      const objects = structuredClone(rows).flatMap((row) => [row, row.message ?? row]) as Record<string, unknown>[];
      for (const [object, key, replacement] of changes) {
        const target = objects[object % objects.length];
        target[Object.keys(target)[key % Object.keys(target).length]] = structuredClone(replacement);
      }
      readEverything(encode(jsonl(objects.filter((_, index) => index % 2 === 0))));
    }),
    { seed: 6, numRuns: 500 },
  );
});

Deno.test("what is no session is refused with its cause", () => {
  assert.throws(() => parseText(""), /it is missing or empty/);
  assert.throws(() => parseText("hello\n"), /line 1 is not JSON/);
  assert.throws(() => parseText("hello"), /line 1 is not JSON/);
  assert.throws(() => parseText('{"type":"message"}\n'), /does not start with a session header/);
});

Deno.test("parent cycles are cut, and a repeated id keeps its first entry", () => {
  const session = parseText(sessionText([
    { ...message("user", "a"), parentId: "e2" },
    message("user", "b"),
    { ...message("user", "c"), parentId: "e3" },
    { ...message("user", "again"), id: "e2" },
  ]));
  assert.deepEqual([ids(session.branch("e2")), ids(session.branch("e3"))], [["e1", "e2"], ["e3"]]);
  assert.equal(messageText(session.entry("e2")!.message!), "b");
  assert.deepEqual(session.skipped, [{ line: 5, reason: 'repeats the id "e2"' }]);
});

Deno.test("the last name and the last label win, and blank ones clear", () => {
  const named = [{ type: "session_info", name: "Old" }, { type: "session_info", name: " New ", parentId: null }];
  assert.equal(parseText(sessionText(named)).name, "New");
  assert.equal(parseText(sessionText([...named, { type: "session_info", name: " " }])).name, undefined);
  const labels = [["e1", "a"], ["e1", "b"], ["e2", "c"], ["e2", undefined]];
  const session = parseText(sessionText(labels.map(([targetId, label]) => ({ type: "label", targetId, label }))));
  assert.deepEqual([...session.labels], [["e1", "b"]]);
});

Deno.test("a chain of 100,000 entries is read", () => {
  const session = parseText(sessionText(Array.from({ length: 100_000 }, () => message("user", "a"))));
  assert.deepEqual([session.branch().length, contextAt(session, "e100000").length], [100_000, 100_000]);
});

Deno.test("a line of 50 MB is read", () => {
  using folder = createTempFolder();
  const text = sessionText([message("toolResult", "x".repeat(50_000_000)), message("user", "after")]);
  const { entries } = readSession(folder.write("s.jsonl", text));
  assert.deepEqual(entries.map((entry) => messageText(entry.message!).length), [50_000_000, 5]);
});

Deno.test("an old format with a torn end is left as it is", () => {
  using folder = createTempFolder();
  const text = `${jsonl([header({ version: undefined }), message("user", "a")])}{"type":"mess`;
  const file = folder.write("s.jsonl", text);
  assert.deepEqual(readSession(file).skipped, [{ line: 3, reason: "is unfinished" }]);
  assert.equal(readFileSync(file, "utf8"), text);
});

Deno.test("refresh tells growth from a file that was migrated, swapped, cut or removed", () => {
  using folder = createTempFolder();
  const entries = [message("user", "a"), message("user", "b")];
  const afterChange = (change: (file: string) => unknown) => {
    const file = folder.write("s.jsonl", sessionText(entries.slice(0, 1), { version: 2 }));
    const session = readSession(file);
    change(file);
    return session.refresh();
  };
  assert.equal(afterChange(() => {}), "unchanged");
  assert.equal(afterChange((file) => appendFileSync(file, jsonl(chain(entries).slice(1)))), "grown");
  for (const text of [sessionText(entries), sessionText(entries, { version: 2, id: "s2" }), "x".repeat(999), ""]) {
    assert.equal(afterChange((file) => folder.write(file, text)), "replaced");
  }
  assert.equal(afterChange((file) => rmSync(file)), "replaced");
});
