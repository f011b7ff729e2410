import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { FEATURES } from "../../scripts/support/create_home.ts";
import {
  assertRecorded,
  assertResumesWhole,
  assertStopsCleanly,
  complaints,
  createVaultHome,
  openViewer,
  recapLine,
  refreshRecap,
  useEveryFeature,
  waitForName,
} from "../../scripts/support/vault/mod.ts";
import { createTempFolder, runCli, runPiPrint, startPi } from "../_support/mod.ts";

const COMMANDS = { trace: ["trace-view"], titles: ["sync-title", "sync-title-all"], recap: ["session-recap"] };

for (const feature of FEATURES) {
  Deno.test(`${feature} works with the other two switched off, and they leave no mark`, async () => {
    await using home = await createVaultHome({ features: [feature] });
    const pi = await startPi(home);
    const session = await pi.state();
    home.saveMeta(session, "Garden plan");
    await pi.prompt("Plan the garden");
    const { commands } = await pi.send({ type: "get_commands" });
    const ours = commands.map(({ name }) => name).filter((name) => Object.values(COMMANDS).flat().includes(name));
    assert.deepEqual(ours, COMMANDS[feature]);

    if (feature === "trace") assertRecorded(session.sessionFile!, home.provider.requests);
    if (feature === "titles") await waitForName(pi, "Garden plan");
    if (feature === "recap") await refreshRecap(pi);
    await assertStopsCleanly(pi);
    assert.deepEqual(complaints(pi), []);
    assert.deepEqual({
      trace: existsSync(home.traceFolder),
      titles: assertResumesWhole(session.sessionFile!).name !== undefined,
      recap: readFileSync(session.sessionFile!, "utf8").includes("session-synopsis"),
    }, { trace: false, titles: false, recap: false, [feature]: true });
  });
}

Deno.test("all three work, in Pi and from the command, where every path has spaces, CJK and URL syntax", async () => {
  using folder = createTempFolder();
  const parent = join(folder.path, "山田 太郎's #1 100% [a]");
  mkdirSync(parent);
  await using home = await createVaultHome({ parent, projectName: "ノート e\u0301 (草稿) & 🌱" });
  const pi = await startPi(home);
  const session = await useEveryFeature(home, pi, "菜园 plan");
  const ask = await openViewer(pi);
  assert.match(JSON.stringify(await ask("session/value", { document: "payload", call: "1" })), /Tell me about 菜园/);
  assert.match(JSON.stringify(await ask("sessions")), /菜园 plan/);
  await assertStopsCleanly(pi);
  assert.deepEqual(complaints(pi), []);
  const { calls } = assertRecorded(session.sessionFile, home.provider.requests);
  assert.deepEqual(calls.map(({ kind }) => kind), ["agent", "extension"]);

  const run = async (...args: string[]) => {
    const { code, stdout, stderr } = await runCli(home, args, { cwd: home.path });
    assert.equal(code, 0, stderr);
    return stdout;
  };
  assert.match(await run("show", session.sessionFile, "1", "--payload"), /Tell me about 菜园/);
  assert.match(await run("recap", session.sessionId), /Recap 2/);
  assert.match(await run("search", "菜园"), /菜园 plan/);
  assert.equal(JSON.parse(await run("sync-all", home.project, "--json")).items[0].status, "in-sync");
});

Deno.test("a fork, a resume and a reload each keep the trace, the name and the recap", async () => {
  await using home = await createVaultHome();
  const reload = `export default (pi) => pi.registerCommand("again", { handler: (_, ctx) => ctx.reload() });`;
  const pi = await startPi(home, { extensions: [reload] });
  const first = await useEveryFeature(home, pi, "Garden plan");
  await pi.prompt("Add beans");
  const firstRequests = [...home.provider.requests];
  const { messages } = await pi.send({ type: "get_fork_messages" });
  await pi.send({ type: "fork", entryId: messages.at(-1)!.entryId });
  const fork = await useEveryFeature(home, pi, "Fork: Garden plan (#2)");
  assertRecorded(fork.sessionFile, home.provider.requests.slice(firstRequests.length));

  await pi.send({ type: "switch_session", sessionPath: first.sessionFile });
  await pi.prompt("/again");
  assert.match(recapLine(pi)!, /Recap 2/);
  await pi.prompt("Add peas");
  await assertStopsCleanly(pi);
  assert.deepEqual(complaints(pi), []);
  assert.equal(assertRecorded(first.sessionFile, [...firstRequests, home.provider.requests.at(-1)!]).calls.length, 4);
  assert.equal(assertResumesWhole(first.sessionFile).name, "Garden plan");
  assert.equal(home.titleOf(fork), "Fork: Garden plan (#2)");
});

Deno.test("print mode prints the answer alone and exits, although a title is still pending", async () => {
  await using home = await createVaultHome();
  home.write(join(home.agent, "session-recap.json"), { delayMs: 0 });
  home.saveMeta({ sessionId: "printed" }, "A placeholder", "pending");
  const { code, stdout } = await runPiPrint(home, "Plan the garden", { args: ["--session-id", "printed"] });
  assert.deepEqual({ code, stdout, requests: home.provider.count }, { code: 0, stdout: "Reply 1.\n", requests: 1 });
  assert.ok(existsSync(home.traceFile({ sessionId: "printed" })));
});

Deno.test("Claudian's helper processes, which save no session, leave no file and make no call", async () => {
  await using home = await createVaultHome();
  home.write(join(home.agent, "session-recap.json"), { delayMs: 0 });
  const pi = await startPi(home, { args: ["--no-session"] });
  await pi.prompt("Give this a title");
  await assertStopsCleanly(pi);
  assert.deepEqual([pi.notices, home.provider.count, existsSync(home.traceFolder)], [[], 1, false]);
});
