import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { APIS, createHome, runCli, samplePng, sampleText, startPi, waitFor } from "../_support/mod.ts";
import type { Home, Pi } from "../_support/mod.ts";
import { assertSent, NAVIGATION, traced } from "../_support/traced.ts";

const SMALL_KEEP = { compaction: { keepRecentTokens: 900 } };

/** Tools, thinking, an image, a branch with a summary, and a compaction that splits a turn. */
async function converse(home: Home, pi: Pi) {
  const read = (name: number) => {
    home.write(`file${name}.txt`, `${sampleText(name, 3000)} 日本語 😀`);
    return {
      thinking: `Look at ${name}.`,
      text: "Reading.",
      tools: [{ name: "read", arguments: { path: `file${name}.txt` } }],
    };
  };
  home.provider.queue.push(read(1), "It is a sample.");
  await pi.prompt("What is in file1?", [{
    type: "image",
    mimeType: "image/png",
    data: samplePng(1).toString("base64"),
  }]);
  home.provider.queue.push("A dead end.", "The branch found nothing.");
  await pi.prompt("Try something");
  await pi.prompt("/tree-to");
  home.provider.queue.push(read(2), read(3), read(4), "All read.", "Earlier history.", "Start of the turn.", "Done.");
  await pi.prompt("Read the others");
  await pi.send({ type: "compact", customInstructions: "Keep file names" });
  await pi.prompt("Finish");
}

const KINDS = [..."aaa", "branch_summary", ..."aaaa", "compaction", "compaction", "a"].map((kind) =>
  kind === "a" ? "agent" : kind
);

for (const api of APIS) {
  Deno.test(`every call is rebuilt as ${api} received it`, async () => {
    await using home = await createHome({ api, settings: SMALL_KEEP });
    const pi = await startPi(home, { extensions: [NAVIGATION] });
    await converse(home, pi);
    const trace = (await traced(home, pi)).read();
    const { requests } = home.provider;

    assert.deepEqual(trace.calls.map((call) => call.kind), KINDS);
    assert.deepEqual(trace.skipped, []);
    if (api !== "google-generative-ai") assertSent(trace, requests);
    else {
      // Google's client reshapes its arguments, so the parts are compared.
      for (const { number } of trace.calls) {
        const { contents, config } = trace.payload(number) as { contents: unknown; config: Record<string, unknown> };
        const wire = requests[number - 1].json as {
          contents: unknown;
          tools: unknown;
          systemInstruction: { parts: { text: string }[] };
        };
        assert.deepEqual(contents, wire.contents);
        assert.deepEqual(config.tools, wire.tools);
        assert.equal(config.systemInstruction, wire.systemInstruction.parts[0].text);
        assert.ok(!("abortSignal" in config));
      }
    }
    for (const call of trace.calls) {
      assert.deepEqual([call.status, call.api, call.provider, call.model], ["ok", api, "scripted", "scripted-model"]);
      assert.ok(call.startedAt <= call.firstTokenAt! && call.firstTokenAt! <= call.endedAt!);
      assert.ok(call.usage!.cost.total > 0);
      const entry = trace.session.entry(call.entryId)!;
      if (call.kind === "agent") assert.deepEqual(trace.output(call.number), entry.message);
      else assert.equal(entry.type, call.kind);
    }
  });
}

Deno.test("a call holds its context, turn, attempt and tool runs, and a summary its details", async () => {
  await using home = await createHome({ settings: SMALL_KEEP });
  const pi = await startPi(home, { extensions: [NAVIGATION] });
  await converse(home, pi);
  const { id, read, file, sessionFile } = await traced(home, pi);
  const trace = read();

  const context = trace.context(2)!;
  assert.equal(context.systemPrompt, (home.provider.requests[1].json.messages as { content: string }[])[0].content);
  assert.deepEqual(context.tools.map((tool) => tool.name), ["read", "bash", "edit", "write"]);
  assert.deepEqual(context.messages.map((message) => message.role), ["system", "user", "assistant", "toolResult"]);
  assert.deepEqual(trace.calls.slice(4, 8).map((call) => call.turn), [1, 2, 3, 4]);
  assert.deepEqual([trace.call(1).prompt, trace.call(1).toolNames], ["What is in file1?", ["read"]]);
  assert.equal(trace.attempts(1)[0].headers["content-type"], "text/event-stream");
  assert.deepEqual(
    trace.toolRuns.map((run) => [run.name, run.isError, run.startedAt <= run.endedAt]),
    Array(4).fill(["read", false, true]),
  );

  const branch = trace.summaryDetails(4)!;
  assert.deepEqual([branch.customInstructions, branch.messagesToSummarize.length], ["Name the dead end", 2]);
  assert.match(branch.summary!, /The branch found nothing/);
  const details = trace.summaryDetails(9)!;
  const entry = trace.session.entry(trace.call(9).entryId)!;
  assert.deepEqual(trace.summaryDetails(10), details);
  assert.deepEqual([details.reason, details.willRetry, details.customInstructions, details.isSplitTurn], [
    "manual",
    false,
    "Keep file names",
    true,
  ]);
  assert.deepEqual([details.firstKeptEntryId, details.tokensBefore, details.summary], [
    entry.firstKeptEntryId,
    entry.tokensBefore,
    entry.summary,
  ]);
  assert.equal(details.settings!.keepRecentTokens, 900);
  assert.ok(details.messagesToSummarize.length > 0 && details.turnPrefixMessages.length > 0);
  assert.ok(details.fileOps!.read.includes("file1.txt"));

  const image = (trace.context(1)!.messages[1].content as { data?: string }[]).find((block) => block.data)!.data!;
  assert.equal(readFileSync(file, "utf8").split(image).length - 1, 1, "an image is stored once");

  const listed = JSON.parse((await runCli(home, ["calls", id.slice(0, 8), "--json"])).stdout);
  assert.deepEqual(listed, JSON.parse(JSON.stringify(trace.calls)));
  const payload = await runCli(home, ["show", sessionFile, "9", "--payload"], { task: true });
  assert.deepEqual(JSON.parse(payload.stdout), home.provider.requests[8].json);
  assert.deepEqual(JSON.parse((await runCli(home, ["show", id, "2", "--output"])).stdout), trace.output(2));
  assert.deepEqual(JSON.parse((await runCli(home, ["show", id, "2", "--context"])).stdout), {
    source: "captured",
    ...context,
  });
  assert.match((await runCli(home, ["calls", id])).stdout, /^ 4 +branch_summary +ok +captured +scripted-model/m);
  const missing = await runCli(home, ["show", id, "12", "--payload"]);
  assert.deepEqual([missing.code, missing.stdout], [1, ""]);
  assert.match(missing.stderr, /call 12: the session has calls 1 to 11/);
});

for (const api of APIS) {
  Deno.test(`tracing changes neither the ${api} requests nor the session`, async () => {
    await using bareHome = await createHome({ api, settings: SMALL_KEEP, load: "bare" });
    await using ourHome = await createHome({ api, settings: SMALL_KEEP });
    const run = async (home: Home) => {
      const pi = await startPi(home, {
        extensions: [NAVIGATION],
        args: ["--session-id", "same"],
        cwd: bareHome.project,
      });
      await converse({ ...home, write: bareHome.write }, pi);
      const trace = (await traced(home, pi)).read();
      return {
        source: trace.call(1).source,
        bodies: home.provider.requests.map(({ body }) => body),
        // Each run has its own port, and each summary a random routing id.
        headers: home.provider.requests.map(({ headers }) =>
          JSON.stringify({ ...headers, host: "" }).replace(/[\da-f]{8}-[\da-f-]{27}/g, "")
        ),
        entries: trace.session.entries.map((entry) => entry.message?.role ?? entry.type),
      };
    };
    const [bare, withUs] = [await run(bareHome), await run(ourHome)];
    assert.deepEqual([withUs.source, bare.source], ["captured", "reconstructed"]);
    assert.deepEqual({ ...withUs, source: "" }, { ...bare, source: "" });
  });
}

Deno.test("changes by a later extension and a mid-run change of tools are recorded", async () => {
  await using home = await createHome({
    laterExtensions: [`export default (pi) => {
      pi.on("before_agent_start", (event) => ({ systemPrompt: event.systemPrompt + "\\nSpeak French." }));
      pi.on("before_provider_request", (event) => ({ ...event.payload, user: "late" }));
      pi.on("tool_execution_end", () => pi.setActiveTools(["read"]));
    };`],
  });
  const pi = await startPi(home);
  home.provider.queue.push({ tools: [{ name: "bash", arguments: { command: "true" } }] }, "Fini.");
  await pi.prompt("Go");
  const trace = (await traced(home, pi)).read();
  assertSent(trace, home.provider.requests);
  assert.equal((trace.payload(1) as { user: string }).user, "late");
  assert.match(trace.context(1)!.systemPrompt, /Speak French\.$/);
  assert.deepEqual([1, 2].map((number) => trace.context(number)!.tools.length), [4, 1]);
});

Deno.test("retries, a dropped stream and an abort are each recorded", async () => {
  await using home = await createHome({ settings: { retry: { baseDelayMs: 10, provider: { maxRetries: 1 } } } });
  const pi = await startPi(home);
  const busy = { status: 429, text: "Slow down", headers: { "retry-after-ms": "1", "set-cookie": "session=1" } };
  home.provider.queue.push(busy, "First.", { text: "Cut off here", end: "drop" }, "Second.", {
    text: "One two three",
    end: "hang",
  });
  await pi.prompt("One");
  await pi.prompt("Two");
  const third = pi.prompt("Three");
  await waitFor(() => pi.events.some((event) => JSON.stringify(event).includes("three")));
  const { read } = await traced(home, pi);
  assert.equal(read().call(4).status, "running");
  await pi.send({ type: "abort" });
  await third;

  const trace = read();
  assert.deepEqual(trace.calls.map((call) => [call.status, call.requestCount, call.turn]), [
    ["ok", 2, 1],
    ["error", 1, 1],
    ["ok", 1, 1],
    ["aborted", 1, 1],
  ]);
  assert.deepEqual(trace.attempts(1).map((attempt) => attempt.status), [429, 200]);
  assert.equal(trace.attempts(1)[0].headers["set-cookie"], "[masked:credential]");
  assert.ok(trace.call(2).error);
  assert.deepEqual(trace.output(4)!.content, [{ type: "text", text: "One two three" }]);
  assert.ok(trace.calls.every((call) => call.entryId));
});

Deno.test("a failed compaction, and an overflow that compacts and retries, say so", async () => {
  await using home = await createHome({
    settings: { compaction: { keepRecentTokens: 100 }, retry: { enabled: false } },
  });
  const pi = await startPi(home);
  for (const seed of [1, 2]) await pi.prompt(sampleText(seed, 1000));
  home.provider.queue.push({ status: 400, text: "No summaries today" });
  await assert.rejects(pi.send({ type: "compact" }));
  await pi.send({ type: "compact" });
  await pi.prompt(sampleText(3, 1000));
  home.provider.queue.push({ status: 400, text: "prompt is too long: 300000 tokens > 200000 maximum" });
  await pi.prompt(sampleText(4, 1000));

  const trace = (await traced(home, pi)).read();
  assertSent(trace, home.provider.requests);
  const [failed, manual, overflow] = trace.calls.filter((call) => call.kind === "compaction");
  assert.deepEqual([failed.status, failed.entryId], ["error", undefined]);
  assert.match(trace.summaryDetails(failed.number)!.error!, /No summaries today/);
  const { reason, willRetry, previousSummary } = trace.summaryDetails(overflow.number)!;
  assert.deepEqual([reason, willRetry, previousSummary], [
    "overflow",
    true,
    trace.summaryDetails(manual.number)!.summary,
  ]);
});

Deno.test("other extensions' calls overlap a turn without mixing", async () => {
  const gate = Promise.withResolvers<void>();
  const hold = { afterWords: 1, until: gate.promise };
  await using home = await createHome({
    script({ number, lastMessage }) {
      if (number === 3) gate.resolve();
      return { text: `Answer to ${/Question \w/.exec(lastMessage)}`, hold };
    },
  });
  const pi = await startPi(home, {
    extensions: [`export default (pi) => {
      let asked;
      const context = (name) => ({ systemPrompt: "Side", messages: [{ role: "user", content: "Question " + name, timestamp: 1 }] });
      pi.on("after_provider_response", (_, ctx) => void (asked ??= Promise.all([
        ctx.modelRegistry.streamSimple(ctx.model, context("B"), { sessionId: ctx.sessionManager.getSessionId() }).result(),
        ctx.modelRegistry.complete(ctx.model, context("C")),
      ])));
      pi.on("agent_end", async () => void await asked);
    };`],
  });
  await pi.prompt("Question A");
  const trace = (await traced(home, pi)).read();
  assert.deepEqual(trace.calls.map((call) => [call.kind, call.prompt]), [["agent", "Question A"], [
    "extension",
    "Question B",
  ], ["extension", "Question C"]]);
  for (const { number, prompt } of trace.calls) {
    assert.deepEqual(
      trace.payload(number),
      home.provider.requests.find((request) => request.lastMessage.includes(prompt!))!.json,
    );
    assert.deepEqual(trace.output(number)!.content, [{ type: "text", text: `Answer to ${prompt}` }]);
  }
  assert.equal(trace.context(2)!.systemPrompt, "Side");
});

Deno.test("cache warming is recorded, with its usage entry", async () => {
  await using home = await createHome({
    api: "anthropic-messages",
    models: [{ id: "scripted-model", reasoning: false, promptCache: { short: 11 } }],
    settings: { cacheWarming: "idle" },
  });
  const pi = await startPi(home, {
    extensions: [`export default (pi) => pi.on("cache_warming_decision", () => ({ action: "warm" }));`],
  });
  await pi.prompt("Hello");
  const { read } = await traced(home, pi);
  await waitFor(() => read().calls[1]?.entryId);
  const trace = read();
  assert.deepEqual([trace.call(2).kind, trace.session.entry(trace.call(2).entryId)!.type], ["cache_warm", "usage"]);
  assert.deepEqual({ ...trace.payload(2) as object, betas: 0 }, { ...home.provider.requests[1].json, betas: 0 });
  assert.equal(trace.call(1).modelFacts!.cacheLifeMs, 11_000);
});

Deno.test("a virtual model's call is recorded once, under the physical model", async () => {
  await using home = await createHome();
  const pi = await startPi(home, {
    extensions: [`export default (pi) => {
      pi.registerVirtualModel({ provider: "router", id: "auto", name: "Auto",
        route: (_, ctx) => ({ model: ctx.modelRegistry.find("scripted", "scripted-model"), thinkingLevel: "off" }) });
      pi.registerCommand("side", { handler: async (_, ctx) =>
        void await ctx.modelRegistry.streamSimple(ctx.model, { messages: [{ role: "user", content: "Side", timestamp: 1 }] }).result() });
    };`],
  });
  await pi.send({ type: "set_model", provider: "router", modelId: "auto" });
  await pi.prompt("Hello");
  await pi.prompt("/side");
  const trace = (await traced(home, pi)).read();
  assertSent(trace, home.provider.requests);
  assert.deepEqual(trace.calls.map((call) => [call.kind, call.model]), [["agent", "scripted-model"], [
    "extension",
    "scripted-model",
  ]]);
});

Deno.test("without Pi's private runtime, the hooks record turns and say so", async () => {
  await using home = await createHome({ settings: { compaction: { keepRecentTokens: 1 } } });
  // Hides the field from extensions that start after this one, as a Pi without it would.
  const pi = await startPi(home, {
    extensions: [`export default (pi) => pi.on("session_start", (_, { modelRegistry }) => {
      modelRegistry.runtime = new Proxy(modelRegistry.runtime, { get: (runtime, name) =>
        name === "streamSimple" ? undefined : typeof runtime[name] === "function" ? runtime[name].bind(runtime) : runtime[name] });
    });`],
  });
  await pi.prompt("Hello");
  await pi.prompt("Again");
  await pi.send({ type: "compact" });
  const trace = (await traced(home, pi)).read();
  assert.deepEqual(trace.calls.map((call) => [call.source, call.status]), [["hook", "ok"], ["hook", "ok"], [
    "reconstructed",
    "ok",
  ]]);
  assert.deepEqual(trace.payload(2), home.provider.requests[1].json);
  assert.equal(trace.context(2)!.tools.length, 4);
  assert.deepEqual(trace.output(2), trace.session.entry(trace.call(2).entryId)!.message);
  assert.match(await pi.command("/trace-view status"), /only agent turns/);
});
