import assert from "node:assert/strict";
import { buildSessionContext, migrateSessionEntries, parseSessionEntries } from "@earendil-works/pi-coding-agent";
import * as fc from "fast-check";
import { contextAt } from "../../features/sessions/context_at.ts";
import { jsonl, message, parseText, sessionRows, sessionText } from "./session_fixture.ts";

Deno.test("the context at every entry is Pi's own, in any order of asking", async () => {
  await fc.assert(
    fc.property(sessionRows(), fc.array(fc.nat(), { maxLength: 20 }), (rows, picks) => {
      const text = jsonl(rows);
      const inPi = parseSessionEntries(text);
      migrateSessionEntries(inPi);
      const entries = inPi.filter((entry) => entry.type !== "session");
      const session = parseText(text);
      assert.equal(session.entries.length, entries.length);
      if (entries.length === 0) return;
      for (const index of [...entries.keys(), ...picks.map((pick) => pick % entries.length)]) {
        const expected = buildSessionContext(entries, entries[index].id).messages;
        assert.deepEqual(contextAt(session, session.entries[index].id), expected);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("there is no context before the first entry, or at an unknown one", () => {
  const session = parseText(sessionText([message("user", "hello")]));
  assert.deepEqual([contextAt(session, null), contextAt(session, "nowhere")], [[], []]);
});

Deno.test("two contexts share the message objects that they have in common", () => {
  const session = parseText(sessionText([
    { type: "custom_message", customType: "note", content: "a" },
    message("user", "b"),
    { type: "context_edit", targetId: "e2", replacement: { content: "c" } },
    message("user", "d"),
  ]));
  const [later, earlier] = [contextAt(session, "e4"), contextAt(session, "e3")];
  assert.equal(earlier.length, 2);
  earlier.forEach((each, index) => assert.equal(each, later[index]));
});
