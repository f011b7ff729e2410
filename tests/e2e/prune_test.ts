import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { createHome, type Home, runCli, startPi, startTerminal, terminalTest } from "../_support/mod.ts";

async function tracedSession(home: Home, folder = join(home.project, ".pi-traces")) {
  const pi = await startPi(home);
  await pi.prompt("Hello");
  const { sessionId, sessionFile } = await pi.state();
  return { pi, sessionFile: sessionFile!, trace: join(folder, `${sessionId}.jsonl`) };
}

Deno.test("prune spares a running Pi's trace, also just resumed, and removes a killed one's", async () => {
  await using home = await createHome();
  const [running, resumed, killed] = [await tracedSession(home), await tracedSession(home), await tracedSession(home)];
  await resumed.pi.stop();
  await startPi(home, { args: ["--session", resumed.sessionFile] });
  await killed.pi.kill();
  const session = readFileSync(killed.sessionFile, "utf8");

  assert.match(
    (await runCli(home, ["prune", "--dry-run", "--yes"])).stdout,
    /KB .*\n(Keeping .*\n)+Would remove 1 trace/,
  );
  const unasked = await runCli(home, ["prune"], { input: "" });
  assert.match(unasked.stderr, /no terminal\. Add --yes/);
  assert.match((await runCli(home, ["prune", "--older-than", "6m", "--yes"])).stderr, /minutes or months/);
  assert.equal((await runCli(home, ["prune", "--older-than", "1h", "--yes"])).stdout, "No trace to remove.\n");
  assert.deepEqual([unasked.code, existsSync(killed.trace)], [1, true]);

  const { removed, kept } = JSON.parse((await runCli(home, ["prune", "--yes", "--json"], { cwd: home.path })).stdout);
  assert.deepEqual([removed.length, kept.length], [1, 2]);
  assert.deepEqual([running.trace, resumed.trace, killed.trace].map(existsSync), [true, true, false]);
  assert.equal(readdirSync(join(home.project, ".pi-traces")).filter((name) => name.startsWith(".live-")).length, 2);
  assert.equal(readFileSync(killed.sessionFile, "utf8"), session);
});

Deno.test("the prune task works under its permissions, in the folder that the setting names", async () => {
  await using home = await createHome();
  home.write(join(home.agent, "pi-logbook.json"), { traceDir: "~/我的 traces" });
  const folder = join(home.path, "我的 traces");
  const [old, running] = [await tracedSession(home, folder), await tracedSession(home, folder)];
  await old.pi.stop();
  for (const { trace } of [old, running]) utimesSync(trace, 1, 1);
  const { code, stdout, stderr } = await runCli(home, ["prune", "--older-than", "30d", "--yes"], { task: true });
  assert.deepEqual([code, stderr], [0, ""]);
  assert.match(stdout, /a running Pi may have it open\nRemoved 1 trace/);
  assert.deepEqual([old.trace, running.trace].map(existsSync), [false, true]);
});

terminalTest("prune asks, and takes anything but yes for no", async () => {
  await using home = await createHome();
  const { pi, trace } = await tracedSession(home);
  await pi.stop();
  for (const key of ["C-c", "C-d"]) {
    const terminal = await startTerminal(home, ["node", home.cli, "prune"]);
    await terminal.waitForText("[y/N]");
    await terminal.press(key);
    await terminal.waitForText(/^Removed 0 traces/m);
  }
  for (const [answer, remains] of [["", true], ["y", false]] as const) {
    const terminal = await startTerminal(home, ["node", home.cli, "prune"]);
    await terminal.waitForText(/Remove 1 trace \(.*\)\? \[y\/N\]/);
    await terminal.submit(answer);
    await terminal.waitForText("[exited with 0]");
    assert.equal(existsSync(trace), remains);
  }
});
