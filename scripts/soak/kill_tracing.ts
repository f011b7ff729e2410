// kill -9 in the middle of traced work loses no message that the model saw, and no request that was sent.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { sampleText, seededRandom, startPi } from "../support/mod.ts";
import {
  assertRecorded,
  assertResumesWhole,
  assertStopsCleanly,
  complaints,
  createVaultHome,
  useEveryFeature,
} from "../support/vault/mod.ts";
import type { Scenario } from "./support/scenario.ts";

const KILLS_PER_SESSION = 10;

/** Kills Pi again and again in one session, resuming it each time. Gives how many calls and lines were cut short. */
async function killInOneSession(kills: number, random: () => number): Promise<{ calls: number; lines: number }> {
  await using home = await createVaultHome({ models: [{ id: "scripted-model", contextWindow: 100_000_000 }] });
  const { provider } = home;
  const usualScript = provider.script;
  let pi = await startPi(home);
  const session = await useEveryFeature(home, pi, "Garden plan");
  const cut = { calls: 0, lines: 0 };

  for (let kill = 1; kill <= kills; kill++) {
    // Counting requests, and not time alone, spreads the moments alike on a quick machine and a slow one.
    const lastRequest = provider.count + 1 + Math.floor(random() * 4);
    const delayMs = random() * 40;
    const due = Promise.withResolvers<void>();
    provider.script = ({ number }) => {
      if (number === lastRequest) due.resolve();
      const path = home.write(`notes/${number}.txt`, sampleText(number, 20_000));
      return { text: sampleText(-number, 300), tools: [{ name: "read", arguments: { path } }] };
    };
    home.saveMeta(session, `Garden plan ${kill}`);
    await pi.send({ type: "prompt", message: `Read on, part ${kill}` });
    await Promise.race([due.promise, pi.exited]);
    await sleep(delayMs);
    assert.equal((await pi.kill()).code, null, `Pi ended by itself: ${pi.stderr}`);
    assert.deepEqual(complaints(pi), []);

    const { calls, skipped } = assertRecorded(session.sessionFile, provider.requests);
    assert.deepEqual(calls.filter(({ status }) => status === "running"), []);
    cut.calls = calls.filter(({ status }) => status === "interrupted").length;
    cut.lines = skipped.length;
    assert.ok(cut.lines <= kill, `more lines are unreadable than kills can explain: ${JSON.stringify(skipped)}`);
    assert.equal(home.titleOf(session), `Garden plan ${kill}`);

    const stored = assertResumesWhole(session.sessionFile);
    pi = await startPi(home, { args: ["--session", session.sessionFile] });
    const { messages } = await pi.send({ type: "get_messages" });
    assert.equal(messages.length, stored.messages);
    const resumed = JSON.stringify(messages);
    const seen = provider.requests.at(-1)!.body.match(/Sample -?\d+:|Read on, part \d+/g)!;
    assert.deepEqual(seen.filter((text) => !resumed.includes(text)), [], "the model saw messages that are lost");
  }

  provider.script = usualScript;
  await useEveryFeature(home, pi, "Garden plan, finished");
  await assertStopsCleanly(pi);
  assertRecorded(session.sessionFile, provider.requests);
  return cut;
}

export const scenario: Scenario = {
  async run({ seed, rounds = 100 }) {
    const random = seededRandom(seed);
    const cut = { calls: 0, lines: 0 };
    for (let left = rounds; left > 0; left -= KILLS_PER_SESSION) {
      const { calls, lines } = await killInOneSession(Math.min(left, KILLS_PER_SESSION), random);
      cut.calls += calls;
      cut.lines += lines;
    }
    console.log(
      `${rounds} kills interrupted ${cut.calls} calls and tore ${cut.lines} trace lines; nothing else was lost`,
    );
  },
};
