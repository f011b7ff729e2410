// Rounds of /new, /resume, /fork and /reload leave nothing behind that they do not leave in Pi alone.
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { formatBytes, formatCount } from "../../features/_shared/format_figures.ts";
import { formatTable } from "../../features/_shared/format_table.ts";
import { startPi } from "../support/mod.ts";
import { assertStopsCleanly, complaints, createVaultHome, openViewer, useEveryFeature } from "../support/vault/mod.ts";
import type { Census } from "./support/probe_extension.ts";
import type { Scenario } from "./support/scenario.ts";

const PROBE = join(import.meta.dirname!, "support", "probe_extension.ts");
// The compiler's own data grows for hundreds of rounds. One session that stayed in memory would weigh more than this.
const HEAP_SLACK_PER_ROUND = 20_000;
// Pi sets a 15 s timer for each session that it opens. A recap's delay is made longer, so that a stray one shows.
const SETTLE_MS = 16_000;
const isHeap = (name: string): boolean => name.endsWith("heap");

/** Gives a census after the first quarter of the rounds, when all code has loaded, and one after the last. */
async function runRounds(rounds: number, isBare: boolean): Promise<Census[]> {
  await using home = await createVaultHome({ load: isBare ? "bare" : undefined, keepRequests: false });
  home.write(join(home.agent, "session-recap.json"), { delayMs: 3_600_000 });
  const pi = await startPi(home, { args: ["-e", PROBE] });
  const askViewer = isBare ? undefined : await openViewer(pi);

  /** Leaves the session with as much pending as can be: a recap's delay, and a watch for a title. */
  async function work(prompt: string): Promise<void> {
    home.saveMeta(await pi.state(), "A placeholder", "pending");
    if (!isBare) await pi.prompt("/session-recap on");
    await pi.prompt(prompt);
    await askViewer?.("session/updates");
    await askViewer?.("session/parts", { document: "payload", call: "1" });
  }

  const censuses: Census[] = [];
  for (let round = 1; round <= rounds; round++) {
    await pi.send({ type: "new_session" });
    if (isBare) await pi.prompt(`Tell me about round ${round}`);
    else await useEveryFeature(home, pi, `round ${round}`);
    await work("Go on");
    const { sessionFile } = await pi.state();
    const { messages } = await pi.send({ type: "get_fork_messages" });
    await pi.send({ type: "fork", entryId: messages.at(-1)!.entryId });
    await work("Try it another way");
    await pi.send({ type: "switch_session", sessionPath: sessionFile! });
    await work("Back to the first way");
    await pi.prompt("/reload-now");
    await work("Once more");
    if (round !== Math.ceil(rounds / 4) && round !== rounds) continue;
    await pi.send({ type: "new_session" });
    await sleep(SETTLE_MS);
    censuses.push(JSON.parse(await pi.command("/probe")));
  }
  assert.deepEqual(complaints(pi), []);
  await assertStopsCleanly(pi);
  return censuses;
}

export const scenario: Scenario = {
  async run({ rounds = 200 }) {
    assert.ok(rounds >= 2, "growth needs two rounds or more");
    const [ours, bare] = await Promise.all([runRounds(rounds, false), runRounds(rounds, true)]);
    const names = Object.keys(ours[0]) as (keyof Census)[];
    const growth = ([early, late]: Census[], name: keyof Census): number => late[name] - early[name];
    const show = (censuses: Census[]) => (name: keyof Census): string =>
      censuses.map((census) => (isHeap(name) ? formatBytes : formatCount)(census[name])).join(" → ");
    const first = Math.ceil(rounds / 4);
    console.log(formatTable(names, [
      { heading: `Round ${first} → ${rounds}`, cell: (name) => name },
      { heading: "With pi-logbook", cell: show(ours), alignRight: true },
      { heading: "Pi alone", cell: show(bare), alignRight: true },
    ]));
    assert.ok(ours[0].wrappers > 0 && ours[0].threads > 0, "the probe sees neither the tap nor the viewer");
    const grown = names.filter((name) =>
      growth(ours, name) >
        Math.max(0, growth(bare, name)) + (isHeap(name) ? HEAP_SLACK_PER_ROUND * (rounds - first) : 0)
    );
    assert.deepEqual(grown, [], `more growth than in Pi alone: ${grown.join(", ")}`);
  },
};
