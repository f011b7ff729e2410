import assert from "node:assert/strict";
import {
  assertRecorded,
  assertResumesWhole,
  assertStopsCleanly,
  assertSynced,
  complaints,
  createVaultHome,
  openViewer,
  refreshRecap,
  useEveryFeature,
  waitForName,
  writePastConversations,
} from "../../scripts/support/vault/mod.ts";
import { type Pi, runCli, startPi } from "../_support/mod.ts";

/** Prompts again and again until `other` has ended. */
async function promptDuring(pi: Pi, label: string, other: Promise<unknown>) {
  let hasEnded = false;
  other.then(() => hasEnded = true, () => hasEnded = true);
  let turn = 0;
  do await pi.prompt(`${label} ${++turn}`); while (!hasEnded);
}

Deno.test("two Pis at work and a batch sync lose no message, call, name or title", async () => {
  await using home = await createVaultHome();
  const past = writePastConversations(home, 60);
  const labels = ["Apples", "Pears"];
  const pis = await Promise.all(labels.map(() => startPi(home)));
  const sessions = await Promise.all(pis.map((pi) => pi.state()));
  await Promise.all(pis.map((pi, index) => pi.prompt(labels[index])));
  await Promise.all(pis.map(openViewer));

  sessions.forEach((session, index) => home.saveMeta(session, labels[index]));
  const batch = runCli(home, ["sync-all", "--yes"]);
  await Promise.all(pis.map((pi, index) => promptDuring(pi, labels[index], batch)));
  const { code, stdout, stderr } = await batch;
  assert.equal(code, 0, stdout + stderr);

  for (const [index, pi] of pis.entries()) {
    const { sessionFile } = sessions[index];
    await pi.prompt("/sync-title");
    await waitForName(pi, labels[index]);
    await refreshRecap(pi);
    const { messages } = await pi.send({ type: "get_messages" });
    await assertStopsCleanly(pi);
    assert.deepEqual(complaints(pi), []);
    assert.deepEqual(assertResumesWhole(sessionFile!), { name: labels[index], messages: messages.length });
    const own = home.provider.requests.filter(({ body }) => body.includes(labels[index]));
    assert.equal(assertRecorded(sessionFile!, own).calls.length, own.length);
  }
  assertSynced(home, past);
});

Deno.test("two batch syncs at once, one inside Pi, leave what one would", async () => {
  await using home = await createVaultHome();
  const past = writePastConversations(home, 300);
  const pi = await startPi(home);
  const [batch] = await Promise.all([runCli(home, ["sync-all", "--yes"]), pi.prompt("/sync-title-all --yes")]);
  assert.equal(batch.code, 0, batch.stdout + batch.stderr);
  await assertStopsCleanly(pi);
  assertSynced(home, past);
});

Deno.test("two Pis on one session both get every call into its trace", async () => {
  await using home = await createVaultHome();
  const first = await startPi(home);
  const { sessionFile } = await useEveryFeature(home, first, "Garden plan");
  const second = await startPi(home, { args: ["--session", sessionFile] });
  await Promise.all([first, second].map(async (pi, index) => {
    for (let turn = 1; turn <= 8; turn++) await pi.prompt(`Pi ${index}, turn ${turn}`);
    await assertStopsCleanly(pi);
  }));
  const { calls, skipped } = assertRecorded(sessionFile, home.provider.requests);
  assert.deepEqual(calls.map(({ status }) => status), Array(18).fill("ok"));
  assert.deepEqual(skipped, []);
});

Deno.test("a title or a recap in a Pi that was left idle does not hide what another Pi has added", async () => {
  await using home = await createVaultHome();
  const idle = await startPi(home);
  const session = await useEveryFeature(home, idle, "Garden plan");
  const active = await startPi(home, { args: ["--session", session.sessionFile] });
  await active.prompt("Add beans");
  await assertStopsCleanly(active);

  home.saveMeta(session, "Bean plan");
  await idle.prompt("/sync-title");
  assertResumesWhole(session.sessionFile);
  await idle.prompt("/session-recap refresh");
  await assertStopsCleanly(idle);
  assertResumesWhole(session.sessionFile);
});
