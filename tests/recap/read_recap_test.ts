import assert from "node:assert/strict";
import { readRecap } from "../../features/recap/mod.ts";
import { readSession } from "../../features/sessions/mod.ts";
import { createTempFolder } from "../_support/mod.ts";
import { assistant, branchOf, recap, sessionText } from "./entries.ts";

Deno.test("readRecap gives the newest recap of the branch, else a local one", () => {
  using folder = createTempFolder();
  const entries = branchOf("add dark mode", assistant("ok"), recap("Theming", "e1"), { type: "usage" }, "go on");
  entries.push({ ...branchOf(recap("Another branch"))[0], id: "side", parentId: "e0" });
  entries.push({ ...branchOf(recap(42))[0], id: "unreadable", parentId: "e4" });
  const session = readSession(folder.write("s.jsonl", sessionText(entries)));
  const stored = { text: "Theming", lastSummarizedLeafId: "e1", updatedAt: 1778165000000 };
  assert.deepEqual(readRecap(session), { ...stored, source: "stored", stale: true });
  assert.equal(readRecap(session, "e3")?.stale, false);
  assert.equal(readRecap(session, "side")?.text, "Another branch");
  assert.deepEqual(readRecap(session, "e1"), { text: "Add dark mode", source: "local", stale: false });
  assert.throws(() => readRecap(session, "nope"), /"nope": the session has no such entry/);
  assert.equal(readRecap(readSession(folder.write("empty.jsonl", sessionText([])))), undefined);
});

Deno.test("a message that came while the recap was being made leaves it stale", () => {
  using folder = createTempFolder();
  const text = sessionText(branchOf("add dark mode", assistant("ok"), recap("Theming", "e0")));
  assert.equal(readRecap(readSession(folder.write("s.jsonl", text)))?.stale, true);
});
