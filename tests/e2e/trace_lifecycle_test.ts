import assert from "node:assert/strict";
import { appendFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { createHome, type Home, runCli, samplePng, sampleText, startPi, waitFor } from "../_support/mod.ts";
import { assertSent, NAVIGATION, traced } from "../_support/traced.ts";

const statuses = async (home: Home, id: string) =>
  JSON.parse((await runCli(home, ["calls", id, "--json"])).stdout).map((call: { status: string }) => call.status);

Deno.test("after kill -9 the open call reads interrupted, and a torn line costs nothing else", async () => {
  await using home = await createHome();
  const killed = await startPi(home);
  home.provider.queue.push("Finished.", { text: "Never finished", end: "hang" });
  await killed.prompt("One");
  await killed.send({ type: "prompt", message: "Two" });
  await waitFor(() => home.provider.requests.length === 2);
  const { id, file, sessionFile, read } = await traced(home, killed);
  const watched = read();
  assert.deepEqual(await statuses(home, id), ["ok", "running"]);
  await killed.kill();
  assert.deepEqual(await statuses(home, id), ["ok", "interrupted"]);
  assert.deepEqual([watched.refresh(), watched.call(2).status], ["grown", "interrupted"]);
  assert.match((await runCli(home, ["show", id, "2", "--output"])).stderr, /the call was interrupted/);

  appendFileSync(file, '{"type":"value","value":"half a li');
  const resumed = await startPi(home, { args: ["--session", sessionFile] });
  await resumed.prompt("Three");
  assert.deepEqual(await statuses(home, id), ["ok", "interrupted", "ok"]);
  assertSent(read(), home.provider.requests);
  assert.match((await runCli(home, ["calls", id])).stderr, /^Skipped 1 line of the trace: line \d+ is not JSON\n$/);
  await resumed.stop();
  assert.deepEqual(readdirSync(dirname(file)).sort(), [".gitignore", ".ignore", `${id}.jsonl`]);
});

for (const api of ["openai-responses", "anthropic-messages"] as const) {
  Deno.test(`resume and /reload store no text or image twice on ${api}, and record each call once`, async () => {
    await using home = await createHome({ api });
    const first = await startPi(home);
    const data = samplePng(1).toString("base64");
    await first.prompt(`Landmark ${sampleText(1, 2000)}`, [{ type: "image", mimeType: "image/png", data }]);
    const { file, sessionFile, read } = await traced(home, first);
    await first.stop();
    const second = await startPi(home, { args: ["--session", sessionFile], extensions: [NAVIGATION] });
    await second.prompt("Resumed");
    for (const _reload of [1, 2]) {
      await second.prompt("/again");
      await second.prompt("Reloaded");
    }
    const trace = read();
    assertSent(trace, home.provider.requests);
    const image = (trace.context(4)!.messages[1].content as { data?: string }[]).find((block) => block.data)!.data!;
    const text = readFileSync(file, "utf8");
    assert.deepEqual(["Landmark", image].map((part) => text.split(part).length - 1), [1, 1]);
    const ids = text.trim().split("\n").map((line) => JSON.parse(line)).filter(({ type }) => type === "value").map((
      { id },
    ) => id);
    assert.equal(new Set(ids).size, ids.length);
  });
}

Deno.test("a clone and a fork show the calls that they inherited, and /new starts afresh", async () => {
  await using home = await createHome({ settings: { compaction: { keepRecentTokens: 1 } } });
  const pi = await startPi(home);
  const { requests, queue } = home.provider;
  queue.push({ tools: [{ name: "bash", arguments: { command: "true" } }] }, "Ran.");
  await pi.prompt("One");
  await pi.prompt("Two");
  const original = await traced(home, pi);
  const originalText = readFileSync(original.file, "utf8");

  await pi.send({ type: "clone" });
  await pi.prompt("Three");
  const clone = await traced(home, pi);
  assertSent(clone.read(), requests);
  assert.deepEqual(clone.read().calls.map((call) => call.inherited), [true, true, true, undefined]);

  const { messages } = await pi.send({ type: "get_fork_messages" });
  await pi.send({ type: "fork", entryId: messages.find(({ text }) => text === "Two")!.entryId });
  await pi.prompt("Two, another way");
  const fork = await traced(home, pi);
  assertSent(fork.read(), [requests[0], requests[1], requests[4]]);
  assert.deepEqual(fork.read().toolRuns.map((run) => run.name), ["bash"]);

  await pi.send({ type: "new_session" });
  await pi.prompt("Afresh");
  assertSent((await traced(home, pi)).read(), [requests[5]]);
  assert.equal(readFileSync(original.file, "utf8"), originalText);

  await pi.send({ type: "switch_session", sessionPath: original.sessionFile });
  await pi.prompt("Back again");
  assertSent(original.read(), [...requests.slice(0, 3), requests[6]]);
  assertSent(clone.read(), requests.slice(0, 4));

  rmSync(original.sessionFile);
  assertSent(clone.read(), requests.slice(0, 4));
  rmSync(original.file);
  assert.deepEqual(fork.read().calls.map((call) => call.source), ["reconstructed", "reconstructed", "captured"]);
  assert.deepEqual(fork.read().payload(3), requests[4].json);
});

Deno.test("two Pis on one session both record, at the same time", async () => {
  await using home = await createHome({
    script: ({ lastMessage }) => ({ text: `Answer to ${/Pi \d, round \d/.exec(lastMessage)}`, delay: 2 }),
  });
  const first = await startPi(home);
  await first.prompt("Pi 0, round 0");
  const { sessionFile, read } = await traced(home, first);
  const second = await startPi(home, { args: ["--session", sessionFile] });
  await Promise.all([first, second].map(async (pi, index) => {
    for (const round of [1, 2, 3, 4]) await pi.prompt(`Pi ${index}, round ${round}`);
  }));
  const trace = read();
  assert.deepEqual([trace.calls.length, trace.skipped], [9, []]);
  for (const { number, prompt, entryId } of trace.calls) {
    assert.deepEqual(
      trace.payload(number),
      home.provider.requests.find((request) => request.lastMessage.includes(prompt!))!.json,
    );
    assert.deepEqual(trace.output(number), trace.session.entry(entryId)!.message);
  }
});

Deno.test("a context rebuilt from the session file alone is the one that was recorded", async () => {
  await using home = await createHome({ settings: { compaction: { keepRecentTokens: 200 } } });
  const pi = await startPi(home, { extensions: [NAVIGATION] });
  home.provider.queue.push({ tools: [{ name: "bash", arguments: { command: "echo hi" } }] }, "Ran.", { status: 500 });
  for (const prompt of ["One", "Two", "/tree-to", sampleText(1, 1000), sampleText(2, 1000)]) await pi.prompt(prompt);
  await pi.send({ type: "compact" });
  await pi.prompt("Last");
  const { file, read } = await traced(home, pi);
  const describe = () => {
    const trace = read();
    return trace.calls.map(
      ({ number, kind, status, turn, entryId, parentEntryId, model, usage, prompt, toolNames }) => {
        const context = kind === "agent" ? trace.context(number)! : undefined;
        // Pi turns a summary into a user message on its way to the model.
        const messages = context?.messages.map((message) =>
          ["assistant", "toolResult"].includes(message.role) && message
        );
        const summarised = trace.summaryDetails(number)?.messagesToSummarize;
        return {
          kind,
          status,
          turn,
          entryId,
          parentEntryId,
          model,
          usage,
          prompt,
          toolNames,
          ...context,
          messages,
          summarised,
        };
      },
    );
  };
  const recorded = describe();
  await pi.stop();
  rmSync(file);
  assert.ok(read().calls.every((call) => call.source === "reconstructed"));
  assert.deepEqual(describe(), recorded);
});
