import assert from "node:assert/strict";
import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
} from "node:fs";
import { join } from "node:path";
import {
  assertRecorded,
  assertResumesWhole,
  assertStopsCleanly,
  complaints,
  createVaultHome,
  openViewer,
  refreshRecap,
  useEveryFeature,
  type VaultHome,
  waitForName,
} from "../../scripts/support/vault/mod.ts";
import { findProgram } from "../../scripts/support/find_program.ts";
import { testNeeding } from "../_support/test_needing.ts";
import { runOrThrow, startPi, waitFor } from "../_support/mod.ts";

Deno.test("a trace that is lost or torn in the middle of an answer goes on with whole calls", async (t) => {
  await using home = await createVaultHome();
  const pi = await startPi(home);
  const session = await useEveryFeature(home, pi, "Garden plan");
  const ask = await openViewer(pi);
  const file = home.traceFile(session);
  const mishaps = {
    "the file is deleted": () => rmSync(file),
    "the folder is deleted": () => rmSync(home.traceFolder, { recursive: true }),
    "the file is emptied": () => truncateSync(file),
    "half a line is added": () => appendFileSync(file, '{"type":"call","id":"to'),
  };
  for (const [name, happen] of Object.entries(mishaps)) {
    await t.step(name, async () => {
      await ask("session/updates");
      const { promise: until, resolve: goOn } = Promise.withResolvers<void>();
      home.provider.queue.push({ text: "One two three", hold: { afterWords: 1, until } });
      const seen = pi.events.length;
      const turn = pi.prompt(`Before ${name}`);
      await waitFor(() => pi.events.slice(seen).some(({ type }) => type === "message_update"));
      happen();
      goOn();
      await turn;

      const before = home.provider.count;
      await pi.prompt(`After ${name}`);
      await refreshRecap(pi);
      const { calls } = assertRecorded(session.sessionFile, home.provider.requests.slice(before));
      assert.deepEqual(calls.filter(({ status }) => status !== "ok"), []);
      const turns = (await pi.send({ type: "get_fork_messages" })).messages.length;
      assert.equal(calls.filter(({ kind }) => kind === "agent").length, turns);
      const shown = await ask("session/value", { document: "payload", call: String(calls.length - 1), full: "1" });
      assert.deepEqual((shown as { value: unknown }).value, home.provider.requests[before].json);
      assert.equal(readFileSync(join(home.traceFolder, ".gitignore"), "utf8"), "*\n");
    });
  }
  await assertStopsCleanly(pi);
  assert.deepEqual(complaints(pi), []);
  assertResumesWhole(session.sessionFile);
});

const OBSTACLES: Record<string, [put: (home: VaultHome, elsewhere: string) => unknown, cause: RegExp]> = {
  "a link to a folder": [(home, elsewhere) => symlinkSync(elsewhere, home.traceFolder), /symbolic link/],
  "a link to nothing": [(home, elsewhere) => symlinkSync(join(elsewhere, "new"), home.traceFolder), /symbolic link/],
  "a file": [(home) => home.write(home.traceFolder, "Mine"), /\.pi-traces/],
};

for (const [name, [put, cause]] of Object.entries(OBSTACLES)) {
  Deno.test(`when .pi-traces is ${name}, Pi says so once and the viewer shows the calls from memory`, async () => {
    await using home = await createVaultHome();
    const elsewhere = join(home.path, "elsewhere");
    mkdirSync(elsewhere);
    put(home, elsewhere);
    const pi = await startPi(home);
    await useEveryFeature(home, pi, "Garden plan");
    await pi.prompt("Add beans");
    const ask = await openViewer(pi);
    const shown = await ask("session/value", { document: "payload", call: "3", full: "1" });
    assert.deepEqual((shown as { value: unknown }).value, home.provider.requests[2].json);
    await assertStopsCleanly(pi);
    assert.equal(complaints(pi).length, 1);
    assert.match(complaints(pi)[0], cause);
    assert.deepEqual(readdirSync(elsewhere), []);
  });
}

Deno.test("Claudian's folder can be deleted while a title is awaited", async () => {
  await using home = await createVaultHome();
  const pi = await startPi(home);
  const session = await pi.state();
  home.saveMeta(session, "A placeholder", "pending");
  await pi.prompt("Plan the garden");
  assert.match(await pi.command("/sync-title"), /no final title yet/);
  rmSync(join(home.project, ".claudian"), { recursive: true });
  await pi.prompt("Add beans");
  assert.deepEqual(readdirSync(home.project), [".pi-traces"]);

  home.saveMeta(session, "Garden plan");
  await pi.prompt("/sync-title");
  await waitForName(pi, "Garden plan");
  await assertStopsCleanly(pi);
  assertRecorded(session.sessionFile!, home.provider.requests);
});

testNeeding(
  findProgram("prlimit"),
  "needs Linux's prlimit: sudo apt-get install util-linux",
  "a trace that reaches the file size limit goes on in memory, and Pi lives",
  async () => {
    await using home = await createVaultHome();
    const pi = await startPi(home);
    const session = await useEveryFeature(home, pi, "Garden plan");
    // Blank lines make the trace the only file that is near the limit.
    appendFileSync(home.traceFile(session), "\n".repeat(200_000));
    await runOrThrow(["prlimit", `--pid=${pi.pid}`, `--fsize=${statSync(home.traceFile(session)).size + 100}`]);
    await pi.prompt("Add beans");
    await pi.prompt("Add peas");
    assert.match(await pi.command("/trace-view status"), /in memory only/);
    const ask = await openViewer(pi);
    const shown = await ask("session/value", { document: "payload", call: "4", full: "1" });
    assert.deepEqual((shown as { value: unknown }).value, home.provider.requests[3].json);
    await assertStopsCleanly(pi);
    assert.equal(complaints(pi).length, 1);
    assertRecorded(session.sessionFile, home.provider.requests.slice(0, 2));
    assertResumesWhole(session.sessionFile);
  },
);
