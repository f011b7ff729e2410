import assert from "node:assert/strict";
import { diffCalls } from "../../features/trace/explain/diff_calls.ts";
import { explainCache } from "../../features/trace/explain/explain_cache.ts";
import { findPhrase } from "../../features/trace/explain/find_phrase.ts";
import { sessionStats } from "../../features/trace/explain/session_stats.ts";
import { APIS, sampleText } from "../_support/mod.ts";
import { changes, CLOCK, life, misses, planted, startSession, toldInPlace } from "./explain_support.ts";

for (const api of APIS) {
  Deno.test(`${api}: a clock in the system prompt is named, quoted, grouped and priced`, async () => {
    await using session = await startSession({ api, laterExtensions: [planted(CLOCK)] });
    await session.say("One", "Two", "Three", "Four");
    const { trace, cli } = await session.finish();
    const { recurring, totals, calls } = explainCache(trace);
    assert.deepEqual(misses(trace).slice(-2), ["3 system_prompt", "4 system_prompt"]);
    assert.deepEqual(recurring.map(({ name, calls }) => [name, calls]), [["after cwd", [2, 3, 4]]]);
    assert.equal(recurring[0].extraCost, totals.extraCost);
    const { miss, reported } = calls[3];
    assert.equal(miss!.tokens, calls[2].reported!.prompt - reported!.cacheRead);
    const price = api === "anthropic-messages" ? 3.75 : 3;
    assert.ok(Math.abs(miss!.extraCost! / (miss!.tokens * (price - 0.3) / 1e6) - 1) < 0.01);
    assert.match(await cli("cache"), /Keeps changing: the system prompt[^]*The time is 12:\[-12-\]\{\+13\+\}\./);
    assert.match(await cli("diff", "4"), /~ after cwd: edited\n +The time is 12:\[-12-\]\{\+13\+\}\./);
    assert.deepEqual(life(trace, "12:11"), ["2 entered", "3 left system_prompt"]);
  });

  Deno.test(`${api}: text cut from the payload, after Pi's context was made, is seen`, async () => {
    const censor = `pi.on("before_provider_request", ({ payload }) =>
      on ? JSON.parse(JSON.stringify(payload, (key, value) => key === "abortSignal" ? undefined : value)
        .replace(" in Rust", "")) : undefined);`;
    await using session = await startSession({ api, laterExtensions: [planted(censor)] });
    await session.say("Write it in Rust please", "Two", "/plant", "Three");
    const { trace } = await session.finish();
    assert.deepEqual(misses(trace), ["3 edited_history"]);
    const { position, before, after } = explainCache(trace).calls[2].departure!;
    assert.deepEqual([position, before.trim(), after], [1, "in Rust", ""]);
    assert.deepEqual(life(trace, "IN RUST"), ["1 entered", "3 left extension"]);
    assert.match(findPhrase(trace, "in rust").events[1].explanation!, /out of the payload/);
    assert.deepEqual(changes(trace, 3), ["edited user", 2, "added assistant", "added user"]);
  });
}

Deno.test("a message that an extension drops, and one that a context edit hides", async () => {
  const extension = planted(`
    pi.on("context", ({ messages }) =>
      on ? { messages: messages.filter((message) => !JSON.stringify(message.content).includes("red kite")) } : undefined);
    pi.on("turn_end", (event, ctx) => {
      const find = (text) => ctx.sessionManager.getBranch().find((entry) => JSON.stringify(entry).includes(text));
      if (!find("Forget it") || find("context_edit")) return;
      return { entries: [{ type: "context_edit", targetId: find("grey owl").id, replacement: null }] };
    });`);
  await using session = await startSession({ laterExtensions: [extension] });
  await session.say("A grey owl", "A red kite", "Three", "/plant", "Four", "Forget it", "Six");
  const { trace, cli } = await session.finish();
  assert.deepEqual(misses(trace), ["4 edited_history", "6 edited_history"]);
  assert.deepEqual(changes(trace, 4), [2, "removed user", 2, "added assistant", "added user"]);
  assert.deepEqual(life(trace, "red kite"), ["2 entered", "4 left extension"]);
  assert.deepEqual(life(trace, "grey owl"), ["1 entered", "6 left context_edit"]);
  assert.match(await cli("find", "red kite"), /Sent in +calls 2–3[^]*Call 4: gone after a change by an extension/);
});

Deno.test("changed tools, model and thinking level, and a miss with no cause", async () => {
  const extension = planted(
    `pi.registerCommand("fewer", { handler: async () => pi.setActiveTools(["read", "edit"]) });`,
  );
  await using session = await startSession({ laterExtensions: [extension], models: [{ id: "one" }, { id: "two" }] });
  const { pi, home } = session;
  await session.say("One", "Two", "/fewer", "Three");
  await pi.send({ type: "set_model", provider: "scripted", modelId: "two" });
  await session.say("Four");
  await pi.send({ type: "set_thinking_level", level: "high" });
  home.provider.queue.push({ text: "Five.", cacheMiss: true }, { text: "Six.", cacheMiss: true });
  await session.say("Five", "Six");
  const { trace, cli } = await session.finish();
  assert.deepEqual(misses(trace), ["3 tools", "4 model", "5 thinking_level", "6 unknown"]);
  const { tools, sections } = diffCalls(trace, { to: 3 });
  assert.deepEqual(tools.map(({ name, change }) => `${change} ${name}`), ["removed bash", "removed write"]);
  assert.ok(sections.some(({ name, change }) => name === "tools" && change === "edited"));
  assert.match(await cli("diff", "3", "5"), /model: scripted\/one → scripted\/two\n +thinking level: \w+ → high/);
  assert.match(await cli("cache"), /Call 6: cause unknown\n.*\n +Request +Starts with all of call 5, unchanged/);
  assert.deepEqual(life(trace, "Execute a bash command"), ["1 entered", "3 left tools"]);
});

Deno.test("a pause past the cache's life", async () => {
  const life = { short: 0.05, long: 0.05 };
  await using session = await startSession({ models: [{ id: "brief", promptCache: life }] });
  session.home.provider.queue.push("One.", { text: "Slowly now.", delay: 60 }, { text: "Three.", cacheMiss: true });
  await session.say("One", "Two", "Three");
  assert.deepEqual(misses((await session.finish()).trace), ["3 idle"]);
});

Deno.test("a provider that reports no cache figures gets no verdict, but the clock is still shown", async () => {
  await using session = await startSession({ cache: "none", laterExtensions: [planted(CLOCK)] });
  await session.say("One", "Two", "Three", "Four");
  const { trace, cli } = await session.finish();
  assert.deepEqual(new Set(explainCache(trace).calls.map((call) => call.verdict)), new Set(["unreported"]));
  assert.match(await cli("cache"), /^No verdict[^]*Keeps changing[^]*no cache figures for calls 1–4/);
});

for (const load of [undefined, "bare"] as const) {
  const source = load ? "reconstructed" : "captured";

  Deno.test(`${source}: a compaction drops one phrase and carries another`, async () => {
    await using session = await startSession({ load });
    await session.say("Mind the blue heron and the red kite", "Two", "Three");
    await session.pi.send({ type: "compact" });
    await session.say("Four", "Five");
    const fromPi = await session.pi.send({ type: "get_session_stats" });
    const { trace } = await session.finish();
    const [after, last] = trace.calls.slice(-2).map((call) => call.number);
    assert.equal(trace.call(after).source, source);
    assert.deepEqual(misses(trace), [`${after} compaction`]);
    assert.deepEqual(life(trace, "red kite"), ["1 entered", `${after} left compaction`]);
    assert.deepEqual(life(trace, "blue heron"), ["1 entered", `${after} carried compaction`]);
    assert.deepEqual(findPhrase(trace, "red kite").presentIn, [1, 2, 3, 4]);
    assert.deepEqual(findPhrase(trace, "blue heron").summaryOnlyIn, [after, last]);
    const diff = diffCalls(trace, { to: after });
    assert.equal(diff.from, 3);
    assert.ok(changes(trace, after).includes("added summary") && !String(changes(trace, after)).includes("edited"));
    assert.equal(diff.limits.length, load ? 1 : 0);
    const { totals, context } = sessionStats(trace);
    assert.deepEqual([totals.tokens, totals.cost], [fromPi.tokens, fromPi.cost]);
    assert.deepEqual(context.filter((size) => size.compacted).map((size) => size.number), [after]);
  });

  Deno.test(`${source}: a branch is compared with its own past`, async () => {
    await using session = await startSession({ load, laterExtensions: [planted("")] });
    await session.say("One", "A red kite and a blue heron", "Three", "/back red kite|summarize", "Another way");
    await session.say("/back Another way");
    session.home.provider.queue.push({ text: "Cold.", cacheMiss: true });
    await session.say("A third way");
    const { trace } = await session.finish();
    assert.deepEqual(trace.calls.map((call) => call.kind).slice(3), ["branch_summary", "agent", "agent"]);
    assert.equal(diffCalls(trace, { to: 5 }).from, 1);
    assert.deepEqual(changes(trace, 5), [1, "added assistant", "added summary", "added user"]);
    assert.deepEqual(misses(trace), ["6 branch"]);
    assert.equal(explainCache(trace).calls[5].prefix!.call, 5);
    assert.deepEqual(life(trace, "red kite"), ["2 entered", "5 left branch"]);
    assert.deepEqual(life(trace, "blue heron"), ["2 entered", "5 carried branch"]);
  });
}

Deno.test("a clock is found in the system prompt of a model that gets its prompt and tools as messages", async () => {
  const api = "openai-responses";
  await using session = await startSession({ api, models: [toldInPlace(api)], laterExtensions: [planted(CLOCK)] });
  await session.say("One", "Two", "Three", "Four");
  const { trace } = await session.finish();
  assert.deepEqual(misses(trace).slice(-2), ["3 system_prompt", "4 system_prompt"]);
  assert.deepEqual(diffCalls(trace, { to: 1 }).tools.map(({ name }) => name), ["read", "bash", "edit", "write"]);
  assert.deepEqual(diffCalls(trace, { to: 4 }).sections.map(({ name }) => name), ["after cwd"]);
});

Deno.test("a compaction that Pi starts by itself, in the middle of a run", async () => {
  await using session = await startSession({
    models: [{ id: "small", contextWindow: 12_000, maxTokens: 2000 }],
    settings: { compaction: { keepRecentTokens: 2000, reserveTokens: 4000 } },
  });
  const reads = [1, 2, 3, 4].map((seed) => session.home.write(`${seed}.txt`, sampleText(seed, 9000)))
    .map((path) => ({ tools: [{ name: "read", arguments: { path } }] }));
  session.home.provider.script = ({ isSummary }) => isSummary ? "## Goal\nRead on." : reads.shift() ?? "Done.";
  await session.say("Mind the red kite");
  const { trace } = await session.finish();
  const after = trace.calls.findLast((call) => call.kind === "compaction")!.number + 1;
  assert.deepEqual(misses(trace), [`${after} compaction`]);
  assert.deepEqual(life(trace, "red kite"), ["1 entered", `${after} left compaction`]);
});

Deno.test("thinking leaves with a change of model", async () => {
  await using session = await startSession({ api: "anthropic-messages", models: [{ id: "one" }, { id: "two" }] });
  session.home.provider.queue.push({ thinking: "A red kite, perhaps.", text: "Yes." });
  await session.say("One", "Two");
  await session.pi.send({ type: "set_model", provider: "scripted", modelId: "two" });
  await session.say("Three");
  assert.deepEqual(life((await session.finish()).trace, "red kite"), ["2 entered", "3 left model"]);
});
