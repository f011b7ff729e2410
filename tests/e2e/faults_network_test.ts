import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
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
import { type Reply, runCli, startPi, waitFor } from "../_support/mod.ts";

const PORTS_TRIED = 100;

/** Listens on 100 loopback ports in a row, below those that the system hands out. */
async function holdPorts() {
  for (let first = 20_000; first < 30_000; first += PORTS_TRIED) {
    const servers = Array.from({ length: PORTS_TRIED }, (_, step) => createServer().listen(first + step, "127.0.0.1"));
    const results = await Promise.allSettled(servers.map((server) => once(server, "listening")));
    const release = () => servers.forEach((server) => server.close());
    if (results.every(({ status }) => status === "fulfilled")) return { first, servers, [Symbol.dispose]: release };
    release();
  }
  throw new Error("Cannot find 100 free ports in a row");
}

Deno.test("with every port busy the viewer says so, all else works, and it starts once a port is free", async () => {
  using ports = await holdPorts();
  await using home = await createVaultHome();
  const refusal = new RegExp(`every port from ${ports.first} to ${ports.first + PORTS_TRIED - 1} is busy`);
  const pi = await startPi(home, { args: ["--pi-trace-port", String(ports.first)] });
  const { sessionFile } = await useEveryFeature(home, pi, "Garden plan");
  assert.equal(complaints(pi).length, 1);
  assert.match(complaints(pi)[0], refusal);
  assert.match(await pi.command("/trace-view"), refusal);
  const { code, stderr } = await runCli(home, ["view", "--no-open", "--port", String(ports.first)]);
  assert.equal(code, 1);
  assert.match(stderr, refusal);

  await once(ports.servers.at(-1)!.close(), "close");
  const ask = await openViewer(pi);
  assert.match(JSON.stringify(await ask("sessions")), /Garden plan/);
  await assertStopsCleanly(pi);
  assertRecorded(sessionFile, home.provider.requests);
});

const FAILURES: Reply[] = [
  { status: 401, text: "Bad key" },
  { status: 429, text: "Slow down" },
  { status: 500, text: "\u001b]0;title\u0007 Broken" },
  { text: "Half an", end: "drop" },
  { end: "drop" },
];

for (const api of ["openai-completions", "openai-responses"] as const) {
  Deno.test(`${api} errors and dropped streams, in turns and in recaps, are recorded and then got over`, async () => {
    await using home = await createVaultHome({ api, settings: { retry: { enabled: false } } });
    const pi = await startPi(home);
    const session = await pi.state();
    home.saveMeta(session, "Garden plan");
    for (const failure of FAILURES) {
      home.provider.queue.push(failure, failure);
      await pi.prompt("Plan the vegetable garden");
      await pi.prompt("/session-recap refresh");
      await waitFor(() => home.provider.queue.length === 0 && recapLine(pi)?.includes("vegetable garden"));
    }
    await waitForName(pi, "Garden plan");
    await pi.prompt("Try again");
    await refreshRecap(pi);
    await assertStopsCleanly(pi);

    const { calls } = assertRecorded(session.sessionFile!, home.provider.requests);
    const failed = FAILURES.flatMap(() => ["agent error", "extension error"]);
    assert.deepEqual(calls.map(({ kind, status }) => `${kind} ${status}`), [...failed, "agent ok", "extension ok"]);
    assert.ok(!pi.notices.some(({ message }) => message.includes("\u001b")));
    assertResumesWhole(session.sessionFile!);
  });
}

Deno.test("SIGTERM, which is how Claudian cancels, ends Pi with a hung answer and an open viewer", async () => {
  await using home = await createVaultHome();
  const pi = await startPi(home);
  const { sessionFile } = await useEveryFeature(home, pi, "Garden plan");
  await openViewer(pi);
  home.provider.queue.push({ text: "Half an", end: "hang" });
  const seen = pi.events.length;
  await pi.send({ type: "prompt", message: "Add beans" });
  await waitFor(() => pi.events.slice(seen).some(({ type }) => type === "message_update"));
  assert.equal((await pi.kill("SIGTERM")).stderr, "");
  assert.match(assertRecorded(sessionFile, home.provider.requests).calls.at(-1)!.status, /aborted|interrupted/);
  assert.equal(assertResumesWhole(sessionFile).name, "Garden plan");
});
