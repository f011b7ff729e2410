import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { createHome, type Home, runPiPrint, startPi, startPiTui, terminalTest, waitFor } from "../_support/mod.ts";
import { traced } from "../_support/traced.ts";
import { viewerUrl } from "./trace_support.ts";

/** Keeps a port busy until the home is disposed of. */
async function busyPort(home: Home) {
  const server = createServer().listen(0, "127.0.0.1");
  home.use({ [Symbol.dispose]: () => void server.close() });
  await once(server, "listening");
  return (server.address() as AddressInfo).port;
}

/** Puts a stand-in for the browser on PATH. Gives the variables that select it, and the addresses that it was given. */
function standInBrowser(home: Home) {
  const log = join(home.path, "opened");
  chmodSync(home.write(join(home.path, "bin", "browser"), `#!/bin/sh\necho "$1" >> "${log}"\n`), 0o755);
  return {
    env: { PATH: `${join(home.path, "bin")}:${home.env.PATH}`, BROWSER: "browser" },
    opened: () => existsSync(log) ? readFileSync(log, "utf8").trim() : "",
  };
}

Deno.test("/trace-view off and on stop and resume recording, here and in later sessions", async () => {
  await using home = await createHome();
  const settings = home.write(join(home.agent, "pi-logbook.json"), { other: 1 });
  const pi = await startPi(home);
  await pi.prompt("Traced");
  const { file, read, sessionFile } = await traced(home, pi);
  const status = await pi.command("/trace-view status");
  assert.match(status, /^Tracing is on: 1 call recorded and 0 secrets masked/);
  assert.ok([file, settings, "Viewer: not running"].every((part) => status.includes(part)), status);

  assert.match(await pi.command("/trace-view  OFF "), /^Tracing is off/);
  assert.deepEqual(JSON.parse(readFileSync(settings, "utf8")), { other: 1, traceEnabled: false });
  const text = readFileSync(file, "utf8");
  await pi.prompt("Private");
  await pi.stop();
  const later = await startPi(home, { args: ["--session", sessionFile] });
  await later.prompt("Still private");
  assert.match(await later.command("/trace-view status"), /^Tracing is off/);
  assert.equal(readFileSync(file, "utf8"), text);

  for (const _twice of [1, 2]) assert.match(await later.command("/trace-view on"), /^Tracing is on/);
  await later.prompt("Traced again");
  assert.deepEqual(read().calls.map((call) => call.source), ["captured", "reconstructed", "reconstructed", "captured"]);
  assert.deepEqual(read().payload(4), home.provider.requests[3].json);

  assert.match(await later.command("/trace-view stop"), /Unknown argument "stop".*status, on or off/);
  home.write(settings, "{ mine");
  assert.match(await later.command("/trace-view off"), /off for this session only\. Cannot read/);
  assert.equal(readFileSync(settings, "utf8"), "{ mine");
});

Deno.test("/trace-view starts one viewer, which outlives /new and ends with Pi, and opens no browser over RPC", async () => {
  await using home = await createHome();
  const browser = standInBrowser(home);
  const pi = await startPi(home, { env: browser.env });
  const url = viewerUrl(await pi.command("/trace-view"));
  assert.ok(url.hostname === "127.0.0.1" && Number(url.port) >= 7890 && Number(url.port) < 7990, url.href);
  assert.equal(url.hash, `#/s/${(await pi.state()).sessionId}`);
  assert.equal(viewerUrl(await pi.command("/trace-view status")).href, url.href);
  await pi.send({ type: "new_session" });
  const next = viewerUrl(await pi.command("/trace-view"));
  assert.deepEqual([next.host, next.search, next.hash], [url.host, url.search, `#/s/${(await pi.state()).sessionId}`]);
  assert.match(await (await fetch(next)).text(), /<title>pi-logbook/);
  assert.deepEqual([(await pi.stop()).code, browser.opened()], [0, ""]);
});

Deno.test("--pi-trace-port starts the viewer with the session, on the next port when that one is busy", async () => {
  await using home = await createHome();
  const port = await busyPort(home);
  const pi = await startPi(home, { args: ["--pi-trace-port", String(port)] });
  const url = viewerUrl((await pi.waitForNotice(/Trace viewer: .*/))[0]);
  assert.ok(Number(url.port) > port && Number(url.port) < port + 100, url.href);
  assert.match(await (await fetch(url)).text(), /<title>pi-logbook/);
  await pi.stop();

  const printed = await runPiPrint(home, "Hello", { args: [`--pi-trace-port=${url.port}`] });
  assert.equal(printed.code, 0);
  assert.ok(Number(viewerUrl(printed.stderr).port) >= Number(url.port));
  assert.doesNotMatch(printed.stdout, /Trace viewer/);
});

Deno.test("a bad --pi-trace-port is reported, and Pi works on", async () => {
  await using home = await createHome({ script: () => "Fine." });
  for (const port of ["abc", "0", "65536", "80.5"]) {
    const { code, stdout, stderr } = await runPiPrint(home, "Hello", { args: [`--pi-trace-port=${port}`] });
    assert.deepEqual([code, stdout, stderr], [
      0,
      "Fine.\n",
      `Cannot use --pi-trace-port "${port}": a port is a whole number from 1 to 65535\n`,
    ]);
  }
});

Deno.test("pi -p records, opens no port and exits, even when asked for the viewer", async () => {
  await using home = await createHome({ script: () => "Fine." });
  // The viewer runs in a thread, which inherits this option.
  const spy = home.write(
    join(home.path, "spy.cjs"),
    `const { prototype } = require("node:net").Server;
    const { listen } = prototype;
    prototype.listen = function (...args) {
      require("node:fs").writeSync(2, "listens\\n");
      return listen.apply(this, args);
    };`,
  );
  const env = { NODE_OPTIONS: `--require ${spy}` };
  assert.deepEqual(await runPiPrint(home, "Hello", { env }), { code: 0, stdout: "Fine.\n", stderr: "" });
  const folder = join(home.project, ".pi-traces");
  const name = readdirSync(folder).find((name) => name.endsWith(".jsonl"))!;
  assert.match(readFileSync(join(folder, name), "utf8"), /"type":"end".*"status":"ok"/);
  const asked = await runPiPrint(home, "/trace-view", { env });
  assert.equal(asked.code, 0);
  assert.match(asked.stderr, /listens\n.*Trace viewer: http/s);
});

terminalTest("in the TUI, /trace-view shows the address and opens it, and completes its arguments", async () => {
  await using home = await createHome();
  const browser = standInBrowser(home);
  const tui = await startPiTui(home, { env: browser.env, columns: 160 });
  await tui.submit("/trace-view");
  const url = await waitFor(browser.opened);
  await tui.waitForText(`Trace viewer: ${url}`);
  assert.match(await (await fetch(url)).text(), /<title>pi-logbook/);
  await tui.type("/trace-view st");
  await tui.waitForText("Where the trace is");
  await tui.type("atus");
  await waitFor(async () => !(await tui.screen()).includes("Where the trace is"));
  await tui.press("Enter");
  await tui.waitForText("Tracing is on");
});
