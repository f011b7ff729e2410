// kill -9 while sync-all writes leaves every session and meta whole, and the next run finishes the work.
import assert from "node:assert/strict";
import { readdirSync, watch } from "node:fs";
import { runCli, seededRandom, startCli, startPi } from "../support/mod.ts";
import {
  assertResumesWhole,
  assertStopsCleanly,
  assertSynced,
  createVaultHome,
  pastSessionFolder,
  writePastConversations,
} from "../support/vault/mod.ts";
import type { Scenario } from "./support/scenario.ts";

const CONVERSATIONS = 200;

export const scenario: Scenario = {
  async run({ seed, rounds = 100 }) {
    const random = seededRandom(seed);
    await using home = await createVaultHome();
    const pi = await startPi(home);
    let midway = 0;
    let attempts = 0;
    // A run that ends before its kill arrives does not count.
    while (midway < rounds) {
      assert.ok(++attempts <= 3 * rounds, `only ${midway} of ${attempts} kills fell while sync-all was writing`);
      const conversations = writePastConversations(home, CONVERSATIONS);
      let changesLeft = 1 + Math.floor(random() * CONVERSATIONS * 2);
      const batch = startCli(home, ["sync-all", "--yes"]);
      const watchers = [home.metaFolder, pastSessionFolder(home)].map((folder) =>
        watch(folder, () => void (--changesLeft === 0 && batch.kill()))
      );
      const { code, stderr } = await batch.exited.finally(() => watchers.forEach((watcher) => watcher.close()));
      assert.ok(code === null || code === 0, stderr);

      const done = conversations.filter((conversation) => {
        const { name = "", messages } = assertResumesWhole(conversation.sessionFile);
        const title = home.titleOf(conversation);
        assert.equal(messages, 2);
        assert.ok([name, title].includes(conversation.text) && [conversation.text, ""].includes(title));
        return name === title;
      });
      if (done.length === 0 || done.length === CONVERSATIONS) continue;
      midway++;
      const again = await runCli(home, ["sync-all", "--yes"]);
      assert.equal(again.code, 0, again.stdout + again.stderr);
      assertSynced(home, conversations);

      // The conversation that the kill fell on, in Pi itself.
      const { sessionFile, text } = conversations.find((conversation) => !done.includes(conversation))!;
      await pi.send({ type: "switch_session", sessionPath: sessionFile });
      const { sessionName, messageCount } = await pi.state();
      assert.deepEqual({ sessionName, messageCount }, { sessionName: text, messageCount: 2 });
      await pi.send({ type: "new_session" });
    }
    await assertStopsCleanly(pi);
    const strays = readdirSync(home.metaFolder).filter((name) => !name.endsWith(".meta.json")).length;
    console.log(
      `${midway} kills in mid-write, of ${attempts} runs, damaged nothing and left ${strays} temporary files`,
    );
  },
};
