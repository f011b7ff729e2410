import assert from "node:assert/strict";
import { startPiTui, startTerminal, terminalTest } from "../_support/mod.ts";
import { namesIn, readJson, vaultAt } from "../titles/vault_fixture.ts";
import { createTitlesHome } from "./titles_support.ts";

terminalTest("the terminal shows the synced name, and /name asks which side wins", async () => {
  await using home = await createTitlesHome({ env: {} });
  const vault = vaultAt(home.project);
  const { file, meta } = vault.pair(undefined, "花园\x1b[2J plan");
  const tui = await startPiTui(home, { args: ["--session", file] });
  await tui.waitForText("• 花园 plan");

  await tui.submit("/name Shade beds");
  const dialog = await tui.waitForText('Pi has "Shade beds", Claudian has "花园 plan"');
  assert.match(dialog, /Pi → Claudian\s+Claudian → Pi\s+Keep both\s+Cancel/);
  await tui.press("Enter");
  await tui.waitForText("plugin reload");
  assert.equal(readJson(meta).title, "Shade beds");

  await tui.submit("/reload");
  await tui.waitForText("Reloaded");
  await tui.submit("/name Other");
  await tui.waitForText('Pi has "Other"');
  await tui.press("Down", "Down", "Enter");
  await tui.waitForText("Keeping both");
  assert.deepEqual([namesIn(file).at(-1), readJson(meta).title], ["Other", "Shade beds"]);

  const unnamed = vault.pair(undefined, "Compost");
  vault.pair("Mine", "Theirs");
  await tui.submit("/sync-title-all");
  await tui.waitForText('Claudian → Pi  "Compost"');
  assert.deepEqual(namesIn(unnamed.file), []);
  await tui.press("Enter");
  await tui.waitForText("Done with 3 conversations");
  assert.deepEqual(namesIn(unnamed.file), ["Compost"]);
});

terminalTest("sync-all shows its plan and writes only on a yes", async () => {
  await using home = await createTitlesHome({ env: {} });
  const { file } = vaultAt(home.project).pair(undefined, "Compost");
  for (const [answer, names] of [["", []], ["y", ["Compost"]]] as const) {
    const terminal = await startTerminal(home, ["node", home.cli, "sync-all"]);
    assert.match(await terminal.waitForText("Write these changes? [y/N]"), /Claudian → Pi {2}"Compost"/);
    await terminal.submit(answer);
    await terminal.waitForText("[exited with 0]");
    assert.deepEqual(namesIn(file), names);
  }
});
