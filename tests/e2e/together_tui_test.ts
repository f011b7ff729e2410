import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { findSession } from "../../features/sessions/mod.ts";
import { assertRecorded, assertResumesWhole, createVaultHome } from "../../scripts/support/vault/mod.ts";
import { startPiTui, terminalTest } from "../_support/mod.ts";

terminalTest("in the terminal the title, the recap and the viewer outlast /reload, and Pi quits cleanly", async () => {
  await using home = await createVaultHome();
  home.write(join(home.agent, "session-recap.json"), { delayMs: 0 });
  home.saveMeta({ sessionId: "garden" }, "菜园 plan");
  const terminal = await startPiTui(home, { args: ["--session-id", "garden"] });
  await terminal.submit("What shall I grow?");
  await terminal.waitForText("Recap 2");
  await terminal.waitForText("菜园 plan");
  await terminal.submit("/trace-view");
  const [address] = /http:\S+token=\w+/.exec(await terminal.waitForText(/token=\w{32}/))!;

  await terminal.submit("/reload");
  await terminal.waitForText("Reloaded");
  await terminal.submit("Add beans");
  await terminal.waitForText("Recap 4");
  assert.match(await (await fetch(address.replace("/?", "/api/sessions?"))).text(), /菜园 plan/);
  await terminal.press("C-d");
  await terminal.waitForText("[exited with 0]");

  const sessionFile = findSession("garden", [join(home.agent, "sessions")]);
  assert.equal(assertRecorded(sessionFile, home.provider.requests).calls.length, 4);
  assert.equal(assertResumesWhole(sessionFile).name, "菜园 plan");
  assert.deepEqual(readdirSync(home.traceFolder).sort(), [".gitignore", ".ignore", "garden.jsonl"]);
});
