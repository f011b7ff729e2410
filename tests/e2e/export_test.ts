import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readTrace } from "../../features/trace/mod.ts";
import type { Trace } from "../../features/trace/types.ts";
import { unpackExport } from "../trace/unpack_export.ts";
import { API_KEY, browserTest, createHome, runCli, runStandardSession, samplePng, startPi } from "../_support/mod.ts";

const GITHUB_TOKEN = `ghp_${"a1B2".repeat(9)}`;
const KEY_LINE = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj";
const PEM = ["BEGIN", "END"].map((word) => `-----${word} PRIVATE KEY-----`).join(`\n${KEY_LINE}\n`);
// Pi's environment lacks it, so the trace holds it in the clear.
const LATER_KEY = "q7Zr2xk9-set-after-the-session";

Deno.test("no planted secret can be got out of an export, through the bin or the task", async () => {
  await using home = await createHome({ settings: { compaction: { keepRecentTokens: 1 } } });
  home.write(".env", `DB=postgres://app:s3cr3t-pw@db/app\n${PEM}\n${LATER_KEY}\n`);
  const pi = await startPi(home);
  home.provider.queue.push(
    { thinking: GITHUB_TOKEN, tools: [{ name: "read", arguments: { path: ".env", password: "tr0ub4dor-and-3" } }] },
    `Your key is ${API_KEY}`,
    { status: 400, text: `Bad key ${LATER_KEY}` },
    `Summary with ${LATER_KEY}`,
  );
  await pi.prompt(`Log in with tr0ub4dor-and-3 or ${GITHUB_TOKEN}`);
  await pi.prompt(`${"Try again. ".repeat(10)}${LATER_KEY}`);
  await pi.send({ type: "compact", customInstructions: LATER_KEY });
  await pi.send({ type: "bash", command: "cat .env" });
  await pi.send({ type: "set_session_name", name: `Rotate ${GITHUB_TOKEN}` });
  const { sessionId, sessionFile } = await pi.state();
  await pi.stop();

  const secrets = [GITHUB_TOKEN, KEY_LINE, "s3cr3t-pw", "tr0ub4dor", API_KEY, LATER_KEY.slice(0, 8)];
  for (const secret of secrets) assert.ok(readFileSync(sessionFile!, "utf8").includes(secret), secret);
  for (const task of [false, true]) {
    const env = { OTHER_API_KEY: LATER_KEY };
    const { code, stdout, stderr } = await runCli(home, ["export", sessionId, "-o", "分享 me.html", "--json"], {
      task,
      env,
    });
    assert.deepEqual([code, stderr], [0, ""]);
    const report = JSON.parse(stdout);
    const { text, trace } = unpackExport(readFileSync(join(home.project, "分享 me.html"), "utf8"));
    for (const secret of secrets) assert.ok(!text.includes(secret), secret);
    assert.ok(
      report.masked >= JSON.stringify(trace.session.entries).split("[masked:").length - 1 && report.masked > 10,
    );
    assert.equal(trace.session.name, "Rotate [masked:api-key]");
    assert.ok(trace.calls.length >= 4 && trace.calls.every(({ source }) => source === "captured"));
  }
});

Deno.test("an export masks a key that only the recording Pi knew", async () => {
  const keys = ["Lk-only-in-that-shell", "Mk-also-in-that-shell"];
  await using home = await createHome();
  const pi = await startPi(home, { env: { ONE_API_KEY: keys[0], TWO_API_KEY: keys[1] } });
  await pi.send({ type: "bash", command: "echo $ONE_API_KEY" });
  home.provider.queue.push({ tools: [{ name: "bash", arguments: { command: "echo is $TWO_API_KEY" } }] }, "Seen.");
  await pi.prompt("Show them");
  const { sessionId, sessionFile } = await pi.state();
  await pi.stop();
  const { text } = unpackExport((await runCli(home, ["export", sessionId, "-o", "-"])).stdout);
  for (const key of keys) {
    assert.deepEqual([readFileSync(sessionFile!, "utf8").includes(key), text.includes(key)], [true, false], key);
  }
});

Deno.test("an export holds every call as it was recorded, those that a clone inherited too", async () => {
  await using session = await runStandardSession({ calls: 10, images: true, api: "anthropic-messages" });
  const { home } = session;
  const pi = await startPi(home, { args: ["--session", session.sessionFile] });
  await pi.send({ type: "clone" });
  await pi.prompt("Carry on.");
  const { sessionId, sessionFile } = await pi.state();
  await pi.stop();

  const { stdout } = await runCli(home, ["export", sessionId]);
  assert.match(stdout, /^Wrote .*pi-session-.*\.html \(.*B\), 0 secrets masked\.\n$/);
  const html = readFileSync(join(home.project, `pi-session-${sessionId}.html`), "utf8");
  const contents = (trace: Trace) =>
    JSON.parse(JSON.stringify({
      toolRuns: trace.toolRuns,
      calls: trace.calls.map(({ number: n, ...call }) => [
        call,
        [trace.context(n), trace.payload(n), trace.output(n), trace.attempts(n)],
      ]),
    }));
  const { trace } = unpackExport(html);
  assert.deepEqual(contents(trace), contents(readTrace(sessionFile!)));
  assert.deepEqual([trace.calls.length, trace.calls.filter(({ inherited }) => inherited).length], [11, 10]);

  const before = readFileSync(sessionFile!, "utf8");
  const refusal = await runCli(home, ["export", sessionId, "-o", sessionFile!]);
  assert.deepEqual([refusal.code, readFileSync(sessionFile!, "utf8")], [1, before]);
  assert.equal((await runCli(home, ["export", sessionId, "-o", "-"])).stdout, html);
  assert.ok(!readdirSync(home.project).includes("-"));
});

browserTest(
  "the viewer's button saves a page that works from a file, where hostile text does nothing",
  async (page) => {
    await using home = await createHome();
    const remote = `${new URL(home.provider.baseUrl("openai-completions")).origin}/beacon`;
    const hostile = `</script><script>window.pwned=1</script><!--<script> </title><img src="${remote}" ` +
      `onerror="window.pwned=1">\n\n![x](${remote}) [y](javascript:window.pwned=1)`;
    const pi = await startPi(home, { args: ["--pi-trace-port", "0"] });
    home.provider.queue.push(`The **answer**.\n\n${hostile}`);
    const image = { type: "image" as const, mimeType: "image/png", data: samplePng(1, 40).toString("base64") };
    await pi.prompt(`${GITHUB_TOKEN} ${hostile}`, [image]);
    await pi.send({ type: "set_session_name", name: hostile });
    await pi.command("/trace-view");
    await page.goto((await pi.waitForNotice(/http:\S+/))[0]);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: /^Export/ }).click(),
    ]);
    await page.getByText(/Exported pi-session-.*, 1 secret masked/).waitFor();
    const file = join(home.project, download.suggestedFilename());
    await download.saveAs(file);
    const { sessionId } = await pi.state();
    await page.goto("about:blank");
    await pi.stop();

    const address = pathToFileURL(file).href;
    const faults: string[] = [];
    page.on("request", (request) => /^(data|blob|file):/.test(request.url()) || faults.push(request.url()));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.goto(address);
    await page.locator("strong", { hasText: /^answer$/ }).waitFor();
    await page.waitForFunction(() => [...document.images].some((each) => each.naturalWidth === 40));
    assert.match(await page.locator("body").innerText(), /\[masked:api-key\] <\/script>/);
    assert.equal(await page.getByRole("button", { name: /^Export/ }).count(), 0);
    const [jsonl] = await Promise.all([page.waitForEvent("download"), page.getByLabel(/as JSONL/).click()]);
    assert.match(readFileSync(await jsonl.path(), "utf8"), /^\{"type":"session".*\[masked:api-key\]/s);
    await page.goto(`${address}#/s/${sessionId}/calls/1/payload`);
    await page.getByText("stream_options").first().waitFor();
    await page.goto(`${address}#/s/${sessionId}/find?q=masked:api-key`);
    await page.getByText(/Sent in .*1 call/).waitFor();
    await page.getByRole("link", { name: "Overview" }).click();
    await page.getByText("Context per call").waitFor();
    assert.deepEqual([faults, await page.evaluate(() => "pwned" in globalThis)], [[], false]);

    const policyRefusals = await page.evaluate(async (url) => {
      document.head.append(Object.assign(document.createElement("script"), { text: "window.pwned = 1" }));
      return ["pwned" in globalThis, await fetch(url, { mode: "no-cors" }).then(() => "fetched", () => "refused")];
    }, remote);
    assert.deepEqual(policyRefusals, [false, "refused"]);
  },
);
