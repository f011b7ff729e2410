// All three features work on older Pis, which are installed from npm into a temporary folder.
import assert from "node:assert/strict";
import { join } from "node:path";
import { createTempFolder, runOrThrow, startPi } from "../support/mod.ts";
import {
  assertRecorded,
  assertStopsCleanly,
  complaints,
  createVaultHome,
  useEveryFeature,
} from "../support/vault/mod.ts";
import type { Scenario } from "./support/scenario.ts";

const PACKAGE = "@earendil-works/pi-coding-agent";
const VERSIONS = ["1.0.3", "0.84.3"];

async function tryVersion(version: string): Promise<void> {
  using folder = createTempFolder();
  folder.write("package.json", { private: true });
  await runOrThrow(["npm", "install", "--ignore-scripts", "--no-audit", "--prefer-offline", `${PACKAGE}@${version}`], {
    cwd: folder.path,
  });
  const piCli = join(folder.path, "node_modules", ".bin", "pi");
  await using home = await createVaultHome({ settings: { compaction: { keepRecentTokens: 1 } } });
  const pi = await startPi(home, { piCli });
  for (const title of ["Garden plan", "Kitchen plan"]) {
    const before = home.provider.count;
    const { sessionFile } = await useEveryFeature(home, pi, title);
    await pi.prompt("Go on");
    await pi.send({ type: "compact" });
    const { calls } = assertRecorded(sessionFile, home.provider.requests.slice(before));
    assert.deepEqual([...new Set(calls.map(({ kind }) => kind))], ["agent", "extension", "compaction"]);
    assert.deepEqual(calls.filter(({ status, source }) => status !== "ok" || source !== "captured"), []);

    await pi.send({ type: "prompt", message: "/trace-view" });
    const [address] = await pi.waitForNotice(/http:\S+/);
    assert.match(await (await fetch(address.replace("/?", "/api/sessions?"))).text(), new RegExp(title));
    await pi.send({ type: "new_session" });
  }
  await assertStopsCleanly(pi);
  assert.deepEqual(complaints(pi), []);
  console.log(`Pi ${version}: the trace is exact, and the viewer, the title and the recap work`);
}

export const scenario: Scenario = {
  async run() {
    for (const version of VERSIONS) await tryVersion(version);
  },
};
