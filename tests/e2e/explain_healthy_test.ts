import assert from "node:assert/strict";
import { diffCalls, explainCache, findPhrase, readTrace, sessionStats } from "../../features/trace/mod.ts";
import { APIS, samplePng, sampleText, startPi, waitFor } from "../_support/mod.ts";
import { changes, misses, planted, startSession, toldInPlace } from "./explain_support.ts";

for (const api of APIS) {
  Deno.test(`${api}: a healthy session raises no alarm, and its totals are Pi's`, async () => {
    await using session = await startSession({ api });
    session.home.write("a.txt", `${sampleText(1, 8000)}\n不要修改"数据库"`);
    session.home.write("b.txt", "Short.");
    const read = (path: string) => ({ name: "read", arguments: { path } });
    session.home.provider.queue.push({ thinking: "Look first.", tools: [read("a.txt"), read("b.txt")] });
    await session.say("Read both", "Go on", "And then");
    const { sessionFile: _file, sessionId: _id, contextUsage: _usage, ...fromPi } = await session.pi.send({
      type: "get_session_stats",
    });
    const { trace, cli } = await session.finish();

    const cache = explainCache(trace);
    assert.deepEqual(cache.calls.map((call) => call.verdict), ["first", "hit", "hit", "hit"]);
    assert.deepEqual([cache.calls.filter((call) => call.departure), cache.recurring, cache.limits], [[], [], []]);
    assert.equal(await cli("cache"), "No cache miss in 3 calls that could reuse the cache.\n");

    const { basis, parameters, sections, tools } = diffCalls(trace, { to: 3 });
    assert.deepEqual([basis, parameters, sections, tools], ["payload", [], [], []]);
    assert.deepEqual(changes(trace, 3).slice(1), ["added assistant", "added user"]);

    const found = JSON.parse(await cli("find", '修改"数据', "--json"));
    assert.deepEqual(found.presentIn, [2, 3, 4]);
    assert.deepEqual([found.events[0].sighting.role, found.events[0].sighting.name], ["toolResult", "read"]);
    assert.deepEqual(findPhrase(trace, "ephemeral").presentIn, []);

    const stats = JSON.parse(await cli("stats", "--json"));
    assert.deepEqual(stats.totals, fromPi);
    assert.deepEqual(stats.series.map(({ role, name }: Record<string, string>) => name ?? role), [
      ...["system", "tool", "user", "assistant", "read"],
    ]);
    assert.deepEqual([stats.heaviest[0].name, stats.heaviest[0].firstCall, stats.heaviest[0].calls], ["read", 2, 3]);
    assert.deepEqual([stats.context[3].window, stats.tools[0].runs], [200_000, 2]);
  });

  Deno.test(`${api}: images, retries, an abort, a reload, a clone and a restart raise no alarm`, async () => {
    const commands = planted(`
      pi.registerCommand("again", { handler: (_, ctx) => ctx.reload() });
      pi.registerCommand("note", { handler: async () => pi.sendMessage({ customType: "note", content: "A note" }) });`);
    await using session = await startSession({ api, laterExtensions: [commands] });
    const { pi, home, home: { provider } } = session;
    const path = home.write("picture.png", samplePng(2, 40));
    provider.queue.push({
      thinking: "Look.",
      tools: [path, "absent"].map((path) => ({ name: "read", arguments: { path } })),
    });
    await pi.prompt("Look", [{ type: "image", mimeType: "image/png", data: samplePng(1, 40).toString("base64") }]);
    provider.queue.push({ status: 529, text: "Overloaded" }, { text: "Half an answer", end: "drop" });
    await session.say("Try again");
    provider.queue.push({ text: "No end", end: "hang" });
    const hanging = pi.prompt("Stop this");
    await waitFor(() => provider.queue.length === 0);
    await pi.send({ type: "abort" });
    await hanging;
    await pi.send({ type: "bash", command: "echo hello" });
    await session.say("/note", "Go on", "/again", "Reloaded");
    await pi.send({ type: "clone" });
    await session.say("Cloned");
    const file = await session.file();
    await pi.stop();
    const restarted = await startPi(home, { args: ["--session", file] });
    await restarted.prompt("Restarted");
    const { tokens, cost, totalMessages } = await restarted.send({ type: "get_session_stats" });
    await restarted.stop();

    const trace = readTrace(file);
    const { calls, recurring } = explainCache(trace);
    assert.deepEqual([calls.length, calls.filter((call) => call.miss || call.departure), recurring], [10, [], []]);
    const { totals, context, time } = sessionStats(trace);
    assert.deepEqual([totals.tokens, totals.cost, totals.totalMessages], [tokens, cost, totalMessages]);
    assert.deepEqual([new Set(context.map(({ parts }) => parts[0])).size, time.modelMs], [1, 0]);
  });
}

for (const [api, load] of [["openai-responses"], ["anthropic-messages"], ["anthropic-messages", "bare"]] as const) {
  Deno.test(`${api}, ${load ? "reconstructed" : "captured"}: changes told in a message are shown, and not blamed`, async () => {
    const extension = planted(`
      let count = 0;
      pi.registerCommand("fewer", { handler: async () => pi.setActiveTools(["read"]) });
      pi.on("before_agent_start", (event) => void (event.systemPromptOptions.sections.count = "Prompt " + count++));`);
    await using session = await startSession({ api, load, models: [toldInPlace(api)], laterExtensions: [extension] });
    await session.say("One", "Two", "Three", "Four", "/fewer", "Five");
    await session.pi.send({ type: "compact" });
    await session.say("Six");
    const { trace } = await session.finish();
    assert.deepEqual(diffCalls(trace, { to: 4 }).sections.map(({ name }) => name), ["count"]);
    assert.deepEqual(diffCalls(trace, { to: 5 }).tools.map(({ name }) => name), ["bash", "edit", "write"]);
    // The session file cannot tell the last change of the prompt from one at the request's start.
    assert.deepEqual(misses(trace), [`${trace.calls.length} ${load ? "system_prompt" : "compaction"}`]);
    assert.deepEqual(explainCache(trace).recurring, []);
  });
}

Deno.test("a recap's call and cache warming are side calls, and Pi's totals hold both", async () => {
  await using session = await startSession({
    api: "anthropic-messages",
    features: ["trace", "recap"],
    models: [{ id: "scripted-model", reasoning: false, promptCache: { short: 11 } }],
    settings: { cacheWarming: "idle" },
    laterExtensions: [planted(`pi.on("cache_warming_decision", () => ({ action: on ? "warm" : "stop" }));`)],
  });
  const file = await session.file();
  const has = (kind: string) => readTrace(file).calls.some((call) => call.kind === kind && call.usage);
  await session.say("/plant", "One");
  await waitFor(() => has("cache_warm"));
  await session.say("/plant", "/session-recap refresh");
  await waitFor(() => has("extension"));
  await session.say("Two");
  await session.finish();
  const { tokens, cost } = await (await startPi(session.home, { args: ["--session", file] }))
    .send({ type: "get_session_stats" });

  const trace = readTrace(file);
  const second = trace.calls.findLast((call) => call.kind === "agent")!.number;
  assert.deepEqual([diffCalls(trace, { to: second }).from, explainCache(trace).calls[second - 1].verdict], [1, "hit"]);
  const { totals, outsideSession } = sessionStats(trace);
  assert.deepEqual([totals.tokens, totals.cost, outsideSession.calls], [tokens, cost, 0]);
});
