import { SessionManager } from "@earendil-works/pi-coding-agent";
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { closeSync, openSync, statSync } from "node:fs";
import { appendName } from "../../features/titles/pi/append_name.ts";
import { SYNC_MARK } from "../../features/titles/pi/read_name_state.ts";
import { repairRace } from "../../features/titles/pi/repair_race.ts";
import { writeNameEntry } from "../../features/titles/pi/write_name_entry.ts";
import { namesIn, tempVault } from "./vault_fixture.ts";

const say = (pi: SessionManager) => pi.appendMessage({ role: "user", content: crypto.randomUUID(), timestamp: 1 });
const resumed = (pi: SessionManager) => [pi.getSessionName(), pi.buildSessionContext().messages];

Deno.test("a message that arrives during the checks becomes the name's parent", () => {
  using vault = tempVault();
  const { file } = vault.session();
  const pi = SessionManager.open(file);
  let checks = 0;
  assert.equal(appendName(file, "T", () => (checks++ < 3 && say(pi), true)), undefined);
  assert.deepEqual(resumed(SessionManager.open(file)), ["T", pi.buildSessionContext().messages]);
  assert.deepEqual(namesIn(file), ["T"]);
});

Deno.test("a session that never holds still is left unnamed", () => {
  using vault = tempVault();
  const { file } = vault.session();
  const pi = SessionManager.open(file);
  assert.match(appendName(file, "T", () => Boolean(say(pi)))!, /keeps writing/);
  assert.deepEqual(namesIn(file), []);
});

Deno.test("whatever Pi appends just before or after our entry, a resume has its messages and its name", async () => {
  using vault = tempVault();
  const steps = fc.array(fc.constantFrom("message", "message", "Mine", "Other"), { maxLength: 3 });
  await fc.assert(
    fc.property(steps, steps, (before, after) => {
      const { file } = vault.session();
      const pi = SessionManager.open(file);
      const act = (step: string) => step === "message" ? say(pi) : pi.appendSessionInfo(step);
      const checkedSize = statSync(file).size;
      const descriptor = openSync(file, "a");
      before.forEach(act);
      const staleTail = { parentId: "m2", separator: "" };
      writeNameEntry(descriptor, file, statSync(file).size, staleTail, { name: "T", ...SYNC_MARK });
      after.forEach(act);
      repairRace(descriptor, file, checkedSize, "T");
      closeSync(descriptor);
      const expected = [pi.getSessionName() ?? "T", pi.buildSessionContext().messages];
      assert.deepEqual(resumed(SessionManager.open(file)), expected);
    }),
    { seed: 4, numRuns: 200 },
  );
});
