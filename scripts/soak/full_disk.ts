// A vault on a full disk costs no message and no meta, and Pi says why the trace and the title were not written.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { runCli, runOrThrow, sampleText, startPi } from "../support/mod.ts";
import {
  assertRecorded,
  assertResumesWhole,
  assertStopsCleanly,
  assertSynced,
  complaints,
  createVaultHome,
  openViewer,
  pastSessionFolder,
  refreshRecap,
  useEveryFeature,
  type VaultHome,
  writePastConversations,
} from "../support/vault/mod.ts";
import type { Scenario } from "./support/scenario.ts";

const DISK_BYTES = 2_000_000;

/** Mounts a small disk on a folder until the home is disposed of. Gives the function that fills it. */
async function mountSmallDisk(home: VaultHome, folder: string): Promise<() => Disposable> {
  mkdirSync(folder, { recursive: true });
  await runOrThrow(["mount", "-t", "tmpfs", "-o", `size=${DISK_BYTES}`, "tmpfs", folder]);
  home.use({ [Symbol.asyncDispose]: async () => void await runOrThrow(["umount", "--lazy", folder]) });
  return () => {
    const filler = join(folder, "filler");
    assert.throws(() => writeFileSync(filler, new Uint8Array(2 * DISK_BYTES)), /ENOSPC/);
    return { [Symbol.dispose]: () => rmSync(filler) };
  };
}

async function inPi(): Promise<void> {
  await using home = await createVaultHome();
  const fill = await mountSmallDisk(home, home.project);
  const pi = await startPi(home, { onDialog: () => "Pi → Claudian" });
  const session = await useEveryFeature(home, pi, "Garden plan");
  {
    using _full = fill();
    await pi.prompt(sampleText(1, 20_000));
    await pi.prompt("Go on");
    await refreshRecap(pi);
    assert.equal(complaints(pi).length, 1);
    const ask = await openViewer(pi);
    const shown = await ask("session/value", { document: "payload", call: "4", full: "1" });
    assert.deepEqual((shown as { value: unknown }).value, home.provider.requests[3].json);
    await pi.send({ type: "set_session_name", name: "Beans" });
    await pi.waitForNotice(/title.*ENOSPC|meta\.json.*ENOSPC/i);
    assert.equal(home.titleOf(session), "Garden plan");
    assert.equal(readdirSync(home.metaFolder).length, 1);
    await assertStopsCleanly(pi);
    console.log(complaints(pi).join("\n"));
  }
  const before = home.provider.requests.slice(0, 2);
  const resumed = await startPi(home, { args: ["--session", session.sessionFile] });
  await resumed.prompt("There is room again");
  await assertStopsCleanly(resumed);
  assertRecorded(session.sessionFile, [...before, home.provider.requests.at(-1)!]);
  assert.equal(assertResumesWhole(session.sessionFile).name, "Beans");
}

async function inSyncAll(): Promise<void> {
  await using home = await createVaultHome();
  const fills = [await mountSmallDisk(home, home.project), await mountSmallDisk(home, pastSessionFolder(home))];
  const conversations = writePastConversations(home, 20);
  // A tmpfs hands out whole pages. This file's last page has room for a part of the name's line only.
  const { sessionFile } = conversations[0];
  const { size } = await Deno.stat(sessionFile);
  writeFileSync(sessionFile, "\n".repeat(65_536 - 40 - size), { flag: "a" });
  {
    using full = new DisposableStack();
    for (const fill of fills) full.use(fill());
    const { code, stdout } = await runCli(home, ["sync-all", "--yes"]);
    assert.equal(code, 1);
    assert.match(stdout, /ENOSPC/);
    assert.equal((await Deno.stat(sessionFile)).size, 65_536 - 40, "half a line was left in a session");
  }
  assert.equal((await runCli(home, ["sync-all", "--yes"])).code, 0);
  assertSynced(home, conversations);
  assert.equal(readdirSync(home.metaFolder).length, conversations.length);
}

export const scenario: Scenario = {
  skip: (process.platform !== "linux" || process.getuid!() !== 0) && "mounting a small disk needs root on Linux",
  async run() {
    await inPi();
    await inSyncAll();
  },
};
