import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { isRecapCall } from "../../scripts/support/vault/vault_home.ts";
import { APIS, runCli, runPiPrint, startPi, waitFor } from "../_support/mod.ts";
import { createRecapHome, customData, entriesOf, GOTO, PAUSE, widget } from "./recap_support.ts";

Deno.test("over RPC a recap waits for `on`, is stored and billed, and stays out of the context", async () => {
  await using home = await createRecapHome({ delayMs: 0 });
  const pi = await startPi(home, { extensions: [PAUSE] });
  home.write("notes.txt", "TOOL OUTPUT");
  home.provider.queue.push({ tools: [{ name: "read", arguments: { path: "notes.txt" } }] });
  await pi.prompt("Fix the login redirect");
  await pi.command("/session-recap delay 1ms");
  await pi.command("/pause 200");
  assert.equal(home.calls().length, 0);

  await pi.command("/session-recap on");
  await waitFor(() => widget(pi) === "Recap 1");
  assert(home.calls()[0].body.includes("login redirect") && !home.calls()[0].body.includes("TOOL OUTPUT"));
  const [data] = await customData(pi);
  assert.deepEqual(Object.keys(data), ["schemaVersion", "synopsis", "lastSummarizedLeafId", "updatedAt"]);
  assert(data.schemaVersion === 1 && Math.abs(Date.now() - Number(data.updatedAt)) < 600_000);
  const { sessionFile } = await pi.state();
  const entries = entriesOf(sessionFile);
  assert(entries.some(({ id }) => id === data.lastSummarizedLeafId));
  assert.equal(entries.filter(({ type, kind }) => type === "usage" && kind === "session-recap").length, 1);
  assert.match(await pi.command("/session-recap"), /Cost in this session: \$0\.00\d*[1-9]\d* \(1 call, /);

  await pi.command("/session-recap on");
  await pi.command("/pause 200");
  assert.deepEqual([home.calls().length, (await customData(pi)).length], [1, 1], "nothing is new");

  await pi.prompt("Now add CSV export");
  await waitFor(() => widget(pi) === "Recap 2");
  const { body } = home.calls()[1];
  assert(body.includes("Recap 1") && body.includes("CSV export") && !body.includes("login redirect"));
  assert(!home.provider.requests.some((request) => !isRecapCall(request) && request.body.includes("Recap 1")));

  await pi.stop();
  const resumed = await startPi(home, { args: ["--session", sessionFile!], extensions: [PAUSE] });
  assert.equal(widget(resumed), "Recap 2");
  assert.match(await resumed.command("/session-recap"), /^Session recap: on\n[^]*\(2 calls/);
  await resumed.send({ type: "new_session" });
  await resumed.prompt("Another matter");
  await resumed.command("/pause 200");
  assert.deepEqual([home.calls().length, widget(resumed)], [2, undefined]);
});

Deno.test("a new prompt cancels the wait", async () => {
  await using home = await createRecapHome({ delayMs: 3_600_000 });
  const pi = await startPi(home, { extensions: [PAUSE] });
  await pi.command("/session-recap on");
  await pi.prompt("Fix the login redirect");
  const held = Promise.withResolvers<void>();
  home.provider.queue.push({ text: "Still working", hold: { afterWords: 1, until: held.promise } });
  await pi.command("/session-recap delay 1500ms");
  const second = pi.prompt("Add CSV export");
  await waitFor(() => home.provider.requests.length === 2);
  await pi.command("/pause 1700");
  assert.equal(home.calls().length, 0);
  held.resolve();
  await second;
  await waitFor(() => widget(pi) === "Recap 1");
  assert.match(home.calls()[0].body, /login redirect.*CSV export/);
});

Deno.test("each branch and fork shows its own recap, and a late answer lands nowhere", async () => {
  await using home = await createRecapHome({ delayMs: 3_600_000 });
  const pi = await startPi(home, { extensions: [GOTO, PAUSE] });
  for (const prompt of ["Fix the login redirect", "Add CSV export"]) {
    await pi.prompt(prompt);
    await pi.command("/session-recap refresh");
  }
  const { sessionFile } = await pi.state();
  const entries = entriesOf(sessionFile);
  const [first, second] = entries.filter(({ message }) => message?.role === "assistant");
  const leaf = entries.at(-1)!;
  for (const [{ id }, shown] of [[first, undefined], [second, "Recap 1"], [leaf, "Recap 2"]] as const) {
    await pi.command(`/goto ${id}`);
    assert.equal(widget(pi), shown);
  }

  const secondPrompt = entries.findLast(({ message }) => message?.role === "user")!;
  const departures = [
    [() => pi.command(`/goto ${second.id}`), "Recap 1"],
    [() => pi.send({ type: "fork", entryId: secondPrompt.id }), "Recap 1"],
    [() => pi.command("/session-recap off").then(() => pi.command("/session-recap on")), "Recap 1"],
    [() => pi.send({ type: "new_session" }), undefined],
  ] as const;
  for (const [leave, shown] of departures) {
    const late = Promise.withResolvers<string>();
    home.replies.push(late.promise);
    const before = home.calls().length;
    const refreshing = pi.prompt("/session-recap refresh");
    const call = await waitFor(() => home.calls()[before]);
    const left = (await pi.state()).sessionFile;
    await leave();
    await waitFor(() => call.aborted);
    late.resolve("LATE");
    await refreshing;
    await pi.command("/pause 50");
    assert.equal(widget(pi), shown);
    assert(!JSON.stringify([entriesOf(left), entriesOf((await pi.state()).sessionFile)]).includes("LATE"));
  }
  assert.deepEqual(pi.events.filter(({ type }) => type === "extension_error"), []);
  assert.equal((await pi.stop()).code, 0);
});

Deno.test("a failed call gives the local line, and status says why", async () => {
  await using home = await createRecapHome();
  const pi = await startPi(home);
  assert.match(await pi.command("/session-recap refresh"), /nothing to recap/);
  home.provider.queue.push({ tools: [{ name: "write", arguments: { path: "src/login.ts", content: "" } }] });
  await pi.prompt("please fix the login redirect");
  await pi.prompt("continue");
  for (
    const [reply, cause] of [
      [{ status: 500, text: "overloaded" }, /overloaded/],
      [{ text: "" }, /empty/],
      [{ text: "Half a li", end: "length" }, /cut off/],
      [{ text: "Half a li", end: "drop" }, /./],
    ] as const
  ) {
    home.replies.push(reply);
    assert.match(await pi.command("/session-recap refresh"), /built locally/);
    assert.equal(widget(pi), "Fix the login redirect · login.ts");
    assert.match(/Last failure: scripted\/scripted-model: (.*)/.exec(await pi.command("/session-recap"))![1], cause);
  }
  await pi.command("/session-recap refresh");
  assert.equal(widget(pi), "Recap 1");
  assert.doesNotMatch(await pi.command("/session-recap"), /Last failure/);
});

Deno.test("a recap is made through each API", async () => {
  for (const api of APIS) {
    await using home = await createRecapHome(undefined, { api });
    const pi = await startPi(home);
    await pi.prompt("修复登录");
    home.replies.push({ thinking: "hm", text: "修复登录跳转" });
    await pi.command("/session-recap refresh");
    assert.equal(widget(pi), "修复登录跳转", api);
  }
});

Deno.test("print and JSON modes make no call", async () => {
  await using home = await createRecapHome({ delayMs: 0 });
  assert.equal((await runPiPrint(home, "Fix the login redirect")).stdout.trim(), "Done.");
  const args = ["--continue", "--mode", "json", "/session-recap on", "/session-recap refresh"];
  assert.equal((await runPiPrint(home, "go on", { args })).code, 0);
  assert.deepEqual([home.provider.requests.length, home.calls().length], [2, 0]);
});

Deno.test("`pi-logbook recap` gives the stored recap, else a marked local one, and writes nothing", async () => {
  await using home = await createRecapHome();
  const pi = await startPi(home);
  await pi.prompt("Fix the \x1b[31mlogin redirect");
  const { sessionId, sessionFile } = await pi.state();
  const before = readFileSync(sessionFile!);
  assert.equal((await runCli(home, ["recap", sessionId], { task: true })).stdout, "Fix the login redirect (local)\n");
  assert.equal(JSON.parse((await runCli(home, ["recap", sessionFile!, "--json"])).stdout).source, "local");
  assert(readFileSync(sessionFile!).equals(before));
  await pi.command("/session-recap refresh");
  assert.equal((await runCli(home, ["recap", sessionId.slice(0, 8)])).stdout, "Recap 1\n");
  const [{ lastSummarizedLeafId, updatedAt }] = await customData(pi);
  assert.deepEqual(
    JSON.parse((await runCli(home, ["recap", sessionId, "--json"])).stdout),
    { sessionId, text: "Recap 1", source: "stored", stale: false, lastSummarizedLeafId, updatedAt },
  );
  const missing = await runCli(home, ["recap", "nope"]);
  assert(missing.code === 1 && missing.stderr.includes('"nope"'));
});
