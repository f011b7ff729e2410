import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { API_KEY, type Home, startPi, waitFor } from "../_support/mod.ts";
import { createRecapHome, customData, PAUSE, widget } from "./recap_support.ts";

/** Points built-in providers at the scripted one, so that no mistake can send anything elsewhere. */
function addBuiltIns(home: Home): void {
  const path = join(home.agent, "models.json");
  const { providers } = JSON.parse(readFileSync(path, "utf8"));
  providers.openai = { baseUrl: home.provider.baseUrl("openai-responses"), apiKey: API_KEY };
  providers.anthropic = { baseUrl: home.provider.baseUrl("anthropic-messages") };
  home.write(path, { providers });
}

Deno.test("settings are saved to the file and the session, whose entry wins on resume and fork", async () => {
  await using home = await createRecapHome({ theirs: [1] }, {
    models: [{ id: "scripted-model" }, { id: "lab/small" }],
  });
  addBuiltIns(home);
  let offered: unknown;
  const pi = await startPi(home, { onDialog: ({ options }) => (offered = options, "scripted/lab/small") });
  const run = (args: string) => pi.command(`/session-recap ${args}`);
  await pi.prompt("Fix the login redirect");
  const status = await run("status");
  assert.match(status, /Model: auto → scripted\/scripted-model\nDelay: 30s\n/);
  assert(status.includes(home.settingsPath));
  assert.equal(await run("delay 2M"), "Recap delay: 2m");
  assert.equal(await run("delay"), "Recap delay: 2m");
  assert.equal(await run("delay default"), "Recap delay: 30s");
  assert.equal(await run("model current"), "Recap model: current → scripted/scripted-model");
  assert.equal(await run("model"), "Recap model: fixed → scripted/lab/small");
  assert(String(offered).startsWith("auto,current,") && !String(offered).includes("anthropic/"));
  for (
    const [args, reason] of [
      ["delay soon", /"soon".*like 500ms, 30s/],
      ["delay 9999h", /longest delay/],
      ["model scripted/nope", /knows no model/],
      ["model anthropic/claude-haiku-4-5", /not authenticated/],
      ["model small", /<provider>\/<model-id>/],
      ["off now", /Use \/session-recap/],
      ["constructor", /Use \/session-recap/],
    ] as const
  ) assert.match(await run(args), reason);
  await run("refresh");
  assert.equal(home.calls()[0].model, "lab/small");

  assert.equal(await run("toggle"), "Session recap: off");
  assert.equal(widget(pi), undefined);
  assert.match(await run("refresh"), /is off/);
  assert.equal(home.calls().length, 1);
  const saved = { enabled: false, delayMs: 30_000, modelMode: "fixed", provider: "scripted", modelId: "lab/small" };
  assert.deepEqual(home.savedSettings(), { ...saved, theirs: [1] });
  assert.deepEqual((await customData(pi, "session-synopsis-settings")).at(-1), saved);

  const { sessionFile } = await pi.state();
  home.write(home.settingsPath, { delayMs: 5000 });
  await pi.send({ type: "clone" });
  assert.match(await run(""), /off\nModel: fixed/);
  await pi.send({ type: "new_session" });
  assert.match(await run(""), /Model: auto.*\nDelay: 5s/);
  await pi.send({ type: "switch_session", sessionPath: sessionFile! });
  assert.equal(widget(pi), undefined);
  await run("toggle");
  assert.equal(widget(pi), "Recap 1");
  assert.deepEqual(home.savedSettings(), { enabled: true, delayMs: 5000, modelMode: "auto" });
});

Deno.test("switching off in the file takes effect without a restart", async () => {
  await using home = await createRecapHome();
  const pi = await startPi(home);
  await pi.prompt("Fix the login redirect");
  await pi.command("/session-recap refresh");
  assert.equal(widget(pi), "Recap 1");
  home.write(home.settingsPath, { enabled: false });
  await pi.prompt("go on");
  assert.equal(widget(pi), undefined);
});

Deno.test("a broken settings file is reported and left alone", async () => {
  const broken = '{"enabled": false,';
  await using home = await createRecapHome(broken);
  const pi = await startPi(home);
  assert.match(await pi.command("/session-recap"), /Cannot read ".*session-recap.json": .*JSON/);
  assert.match(await pi.command("/session-recap delay 5s"), /5s, in this session only. Cannot read/);
  assert.match(await pi.command("/session-recap delay"), /5s/);
  await pi.prompt("Fix the login redirect");
  assert.deepEqual(await customData(pi, "session-synopsis-settings"), [{ delayMs: 5000 }]);
  assert.equal(readFileSync(home.settingsPath, "utf8"), broken);
});

Deno.test("auto sends a session's text only to the provider that already has it", async () => {
  await using home = await createRecapHome({ delayMs: 0 });
  addBuiltIns(home);
  const pi = await startPi(home, { extensions: [PAUSE] });
  await pi.prompt("A private matter");
  await pi.send({ type: "set_model", provider: "openai", modelId: "gpt-6-luna" });
  await pi.command("/session-recap on");
  await pi.command("/pause 300");
  assert.equal(home.calls().length, 0, "the model was only selected");
  assert.match(await pi.command("/session-recap"), /auto → openai\/gpt-5.4-mini \(after your next prompt\)/);

  await pi.prompt("A public matter");
  await waitFor(() => widget(pi) === "Recap 1");
  await pi.send({ type: "set_model", provider: "scripted", modelId: "scripted-model" });
  await pi.prompt("Private again");
  await waitFor(() => widget(pi) === "Recap 2");
  await pi.command("/session-recap model openai/gpt-6-luna");
  await pi.command("/session-recap refresh");
  assert.deepEqual(home.calls().map(({ model }) => model), ["gpt-5.4-mini", "scripted-model", "gpt-6-luna"]);
});

Deno.test("a fixed model that has gone gives the local line, never another model", async () => {
  await using home = await createRecapHome({ modelMode: "fixed", provider: "gone", modelId: "x" });
  const pi = await startPi(home);
  await pi.prompt("Fix the login redirect");
  assert.match(await pi.command("/session-recap refresh"), /locally: Pi knows no model "gone\/x"/);
  assert.deepEqual([widget(pi), home.calls().length], ["Fix the login redirect", 0]);
});

Deno.test("a virtual model makes recaps in both modes", async () => {
  const router = `export default (pi) => pi.registerVirtualModel({ provider: "router", id: "auto", name: "Auto",
    route: (_, ctx) => ({ model: ctx.modelRegistry.find("scripted", "scripted-model"), thinkingLevel: "off" }) });`;
  await using home = await createRecapHome();
  const pi = await startPi(home, { extensions: [router] });
  await pi.send({ type: "set_model", provider: "router", modelId: "auto" });
  await pi.prompt("Fix the login redirect");
  assert.match(await pi.command("/session-recap"), /auto → scripted\/scripted-model/);
  assert.match(await pi.command("/session-recap model current"), /router\/auto/);
  await pi.command("/session-recap refresh");
  assert.equal(widget(pi), "Recap 1");
});
