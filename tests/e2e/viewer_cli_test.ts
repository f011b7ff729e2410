import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { listen } from "../../features/trace/server/listen.ts";
import { createHome, runCli, startView } from "../_support/mod.ts";
import { unpackExport } from "../trace/unpack_export.ts";
import { conversation, user } from "../viewer/sample_session.ts";
import { writeSession } from "./viewer_support.ts";

const download = (url: string) =>
  fetch(url.replace("/?", "/api/download?session=mine&")).then((response) => response.text());

Deno.test("view serves as a command and as a task, side by side on the next free port", async () => {
  await using home = await createHome();
  const file = writeSession(home, "mine", conversation(2));
  const first = await startView(home, ["mi"]);
  const { port } = new URL(first.url);
  const second = await startView(home, ["--port", port], true);
  assert.match(first.output.stdout, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}#\/s\/mine\n$/);
  assert.ok(Number(new URL(second.url).port) > Number(port));
  for (const { url } of [first, second]) assert.equal(await download(url), readFileSync(file, "utf8"));
});

Deno.test("the export button masks a key from the environment, under the command and under the task", async () => {
  const key = "q7Zr2xk9-of-no-known-shape";
  await using home = await createHome({ env: { OTHER_API_KEY: key } });
  writeSession(home, "mine", [user(key)]);
  for (const task of [false, true]) {
    const { url } = await startView(home, [], task);
    const page = await fetch(url.replace("/?", "/api/export?session=mine&"));
    const { trace } = unpackExport(await page.text());
    assert.equal(trace.session.entries[0].message?.content, "[masked:secret]");
  }
});

Deno.test("view names a bad port or session, and exits", async () => {
  await using home = await createHome();
  const cases = [[["--port", "80a"], /Cannot use port "80a"/], [["--port", "70000"], /0 to 65535/], [
    ["nope"],
    /Cannot find session "nope"/,
  ]] as const;
  for (const [args, cause] of cases) {
    const { code, stdout, stderr } = await runCli(home, ["view", "--no-open", ...args]);
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, cause);
  }
});

Deno.test("malformed HTTP is refused, and the server carries on", async () => {
  await using home = await createHome();
  writeSession(home, "mine", conversation(1));
  const view = await startView(home);
  const host = "Host: 127.0.0.1\r\nConnection: close\r\n\r\n";
  const requests = [
    `GET /%E0%A4%A HTTP/1.1\r\n${host}`,
    `GET http://[ HTTP/1.1\r\n${host}`,
    `GET /api/sessions?token=%zz HTTP/1.1\r\n${host}`,
    `GET /${"a".repeat(17_000)} HTTP/1.1\r\n${host}`,
    "GET / HTTP/1.1\r\nHost: other.example\r\nConnection: close\r\n\r\n",
    "GET / HTTP/1.1\r\nHost: a b\r\nConnection: close\r\n\r\n",
    "GET / HTTP/1.0\r\n\r\n",
    "\0\0\0\r\n\r\n",
  ];
  for (const request of requests) {
    const socket = connect(Number(new URL(view.url).port), "127.0.0.1");
    socket.write(request);
    assert.match(await text(socket), /^HTTP\/1\.1 4\d\d/, request.slice(0, 40));
  }
  assert.match(await download(view.url), /Answer 0/);
  assert.equal(view.output.stderr, "");
});

Deno.test("when every port in the range is busy, the error names the range", async () => {
  const answer = () => new Response();
  const held = await listen(answer, 65_535);
  await using _server = held.server;
  await assert.rejects(listen(answer, 65_535), /every port from 65535 to 65535 is busy/);
});
