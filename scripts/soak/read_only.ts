// In a vault that may not be written, Pi works on, and says once why there is no trace file.
import assert from "node:assert/strict";
import { chmodSync, existsSync } from "node:fs";
import { dirname } from "node:path";
import process from "node:process";
import { installedPackage, runCli, runOrThrow, startPi } from "../support/mod.ts";
import {
  assertResumesWhole,
  complaints,
  createVaultHome,
  openViewer,
  useEveryFeature,
  writePastConversations,
} from "../support/vault/mod.ts";
import type { Scenario } from "./support/scenario.ts";

// Root may write anywhere, so it hands the home to "nobody", who must be able to read the checkout and Node.
const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

export const scenario: Scenario = {
  skip: process.platform === "win32" && "Windows has no chmod",
  async run() {
    await using home = await createVaultHome();
    const [unnamed, untitled] = writePastConversations(home, 2);
    const session = { sessionId: "read-only" };
    home.saveMeta(session, "Garden plan");
    if (user) {
      chmodSync(dirname((await installedPackage()).npmFolder), 0o755);
      await runOrThrow(["chown", "-hR", `${user.uid}:${user.gid}`, home.path]);
    }
    await runOrThrow(["chmod", "-R", "a-w", home.project]);
    home.use({ [Symbol.asyncDispose]: async () => void await runOrThrow(["chmod", "-R", "u+w", home.project]) });

    const pi = await startPi(home, {
      user,
      args: ["--session-id", session.sessionId],
      onDialog: () => "Pi → Claudian",
    });
    // Claudian's meta is there already, and cannot be saved again.
    const { sessionFile } = await useEveryFeature({ ...home, saveMeta() {} }, pi, "Garden plan");
    await pi.prompt("Add beans");
    assert.equal(complaints(pi).length, 1);
    assert.match(complaints(pi)[0], /EACCES.*memory only/);
    const ask = await openViewer(pi);
    const shown = await ask("session/value", { document: "payload", call: "3", full: "1" });
    assert.deepEqual((shown as { value: unknown }).value, home.provider.requests[2].json);
    await pi.send({ type: "set_session_name", name: "Beans" });
    await pi.waitForNotice(/meta\.json.*(EACCES|read-only)/);
    await pi.stop();
    assert.equal((await pi.exited).code, 0);
    assert.equal(assertResumesWhole(sessionFile).name, "Beans");
    assert.equal(home.titleOf(session), "Garden plan");
    assert.ok(!existsSync(home.traceFolder));

    const { code, stdout } = await runCli(home, ["sync-all", "--yes"], { user });
    assert.equal(code, 1);
    assert.match(stdout, /EACCES|read-only/);
    assert.equal(assertResumesWhole(unnamed.sessionFile).name, unnamed.text);
    assert.equal(home.titleOf(untitled), "");
    console.log(complaints(pi).join("\n"));
  },
};
