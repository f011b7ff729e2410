import assert from "node:assert/strict";
import { startPiTui, type Terminal, terminalTest, waitFor } from "../_support/mod.ts";
import { createRecapHome, PAUSE } from "./recap_support.ts";

/** The line above the editor's top border, and the one above that. */
async function aboveEditor(terminal: Terminal): Promise<string[]> {
  const lines = (await terminal.screen()).split("\n");
  const borders = lines.flatMap((line, index) => /^─{20,}$/.test(line) ? index : []);
  return lines.slice(borders.at(-2)! - 2, borders.at(-2)).map((line) => line.trim());
}

for (const tuiMode of ["regular", "fullscreen"]) {
  terminalTest(`the recap is one clean line at 200 and 20 columns (${tuiMode})`, async () => {
    await using home = await createRecapHome({ delayMs: 0 }, { settings: { tuiMode } });
    const text = `修复登录跳转 🙂 로그인 👨‍👩‍👧 ${"and the redirect ".repeat(8)}END`;
    home.replies.push(`\x1b]0;HIJACKED\x07\x1b[31m${text}\nsecond line`);
    const terminal = await startPiTui(home, { columns: 200 });
    await terminal.submit("Fix the login redirect");
    await terminal.waitForText("END");
    const [gap, line] = await aboveEditor(terminal);
    assert(gap === "" && /^Recap: 修复登录跳转 🙂 로그인 .* END$/.test(line), line);
    assert.doesNotMatch(await terminal.tmux("display", "-p", "#{pane_title}"), /HIJACKED/);
    await terminal.resize(20, 30);
    await waitFor(async () => String(await aboveEditor(terminal)) === ",修复登录跳转 🙂 로…", "the cut line");
    await terminal.resize(200, 30);
    assert.doesNotMatch(await terminal.waitForText("END"), /exited|second line/);
  });
}

terminalTest("a pending refresh is dropped by /new and taken up again after /reload", async () => {
  await using home = await createRecapHome({ delayMs: 2000 });
  const terminal = await startPiTui(home, { extensions: [PAUSE] });
  await terminal.submit("Fix the login redirect");
  await terminal.waitForText("Done.");
  await terminal.submit("/new");
  await terminal.waitForText("New session");
  // On a slow machine the timer may have beaten the command.
  const before = home.calls().length;
  await terminal.submit("/pause 2200");
  assert.doesNotMatch(await terminal.waitForText("paused 2200"), /Recap|exited/);
  assert.equal(home.calls().length, before);

  home.replies.push("Exporting CSV");
  await terminal.submit("Add CSV export");
  await terminal.waitForText("Done.");
  await terminal.submit("/reload");
  await terminal.waitForText("Reloaded");
  await terminal.waitForText("Recap: Exporting CSV");
  await terminal.submit("/reload");
  await waitFor(async () => (await aboveEditor(terminal))[1] === "Recap: Exporting CSV");
  assert.equal(home.calls().length, before + 1);
});

terminalTest("autocomplete and the picker offer subcommands, delays and models", async () => {
  await using home = await createRecapHome({}, { models: [{ id: "scripted-model" }, { id: "lab/small" }] });
  const terminal = await startPiTui(home);
  for (
    const [typed, offered, said] of [
      ["tog", "Switch on or off", "Session recap: off"],
      ["delay 10", "10s", "Recap delay: 10s"],
      ["model sma", "scripted/lab/small", "Recap model: fixed → scripted/lab/small"],
    ]
  ) {
    await terminal.type(`/session-recap ${typed}`);
    await terminal.waitForText(offered);
    await terminal.press("Tab");
    await terminal.press("Enter");
    await terminal.waitForText(said);
  }
  await terminal.submit("/session-recap model");
  await terminal.waitForText("Recap model (now");
  await terminal.press("Down", "Enter");
  await terminal.waitForText("Recap model: current");
});

terminalTest("with a broken settings file, which may say off, no model is asked", async () => {
  await using home = await createRecapHome({ enabled: "nope", delayMs: 0 });
  const terminal = await startPiTui(home, { columns: 200 });
  await terminal.submit("Fix the login redirect");
  assert.match(await terminal.waitForText("Recap: Fix the login redirect"), /"enabled" is "nope"/);
  assert.equal(home.calls().length, 0);
});
