import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { createViewer } from "../../features/trace/server/create_viewer.ts";
import { SESSION_ROUTES } from "../../features/trace/server/session_routes.ts";
import { createTempFolder } from "../_support/mod.ts";
import { conversation, EVERY_TYPE, sessionText } from "./sample_session.ts";

const ORIGIN = "http://127.0.0.1:7890";

const ROUTES = [
  "/api/sessions",
  "/api/download",
  "/api/search",
  "/api/export",
  ...Object.keys(SESSION_ROUTES).map((name) => `/api/session/${name}`),
];

function setUp() {
  const folder = createTempFolder();
  const file = folder.write("sessions/a_every.jsonl", sessionText("every", EVERY_TYPE));
  const viewer = createViewer({ folders: [join(folder.path, "sessions")] });
  const token = new URL(viewer.path(), ORIGIN).searchParams.get("token")!;
  const get = (path: string, query: Record<string, string> = {}, init?: RequestInit) =>
    viewer.fetch(new Request(`${ORIGIN}${path}?${new URLSearchParams({ token, session: "every", ...query })}`, init));
  const json = async (path: string, query?: Record<string, string>) => await (await get(path, query)).json();
  return { ...folder, file, viewer, token, get, json };
}

Deno.test("data needs this viewer's token", async () => {
  using site = setUp();
  using other = setUp();
  for (const path of ROUTES) {
    for (const token of ["", site.token.slice(1), other.token]) {
      assert.equal((await site.get(path, { token })).status, 401);
    }
    const answered = await site.get(path, { call: "2", document: "context", q: "round" });
    assert.equal(answered.status, 200, await answered.text());
  }
  assert.ok(!(await (await site.get("/", { token: "" })).text()).includes(site.token));
});

Deno.test("another host name or origin is refused, with the token too", async () => {
  using site = setUp();
  const status = async (headers: Record<string, string>) => (await site.get("/api/sessions", {}, { headers })).status;
  for (const Host of ["other.example", "127.0.0.1.example:7890", "localhost@other.example"]) {
    assert.equal(await status({ Host }), 403);
  }
  for (const Origin of ["https://other.example", "http://127.0.0.1:7891", "null"]) {
    assert.equal(await status({ Origin }), 403);
  }
  assert.equal(await status({ Host: "localhost:9000", Origin: "http://localhost:9000" }), 200);
});

Deno.test("every answer carries the strict policy", async () => {
  using site = setUp();
  for (const path of ["/", "/app.js", "/nothing", "/api/download", "/api/session/value"]) {
    const { headers } = await site.get(path);
    assert.match(headers.get("Content-Security-Policy")!, /^default-src 'none'; script-src 'self';/);
    assert.equal(headers.get("Referrer-Policy"), "no-referrer");
  }
});

Deno.test("a request cannot name a file, but the library can add one from anywhere", async () => {
  using site = setUp();
  const outside = site.write("else where/外.jsonl", sessionText("x/../y z", conversation(1)));
  for (const session of [outside, "../else where/外.jsonl", "x/../y z"]) {
    assert.equal((await site.get("/api/download", { session })).status, 404);
  }
  assert.match(site.viewer.path(outside), /#\/s\/x%2F\.\.%2Fy%20z$/);
  const download = await site.get("/api/download", { session: "x/../y z" });
  assert.equal(download.headers.get("Content-Disposition"), 'attachment; filename="x_.._y_z.jsonl"');
  assert.equal(await download.text(), readFileSync(outside, "utf8"));
});

Deno.test("two files with one id each open as themselves", async () => {
  using site = setUp();
  site.write("sessions/copy.jsonl", sessionText("every", conversation(7)));
  const { rows } = await site.json("/api/sessions");
  assert.equal(rows.length, 2);
  for (const { key, name } of rows) {
    assert.equal((await site.json("/api/session/updates", { session: key })).info.name, name);
  }
});

Deno.test("a rewritten file starts afresh, and a deleted one says so", async () => {
  using site = setUp();
  const { cursor } = await site.json("/api/session/updates");
  site.write(site.file, sessionText("every", conversation(1)));
  const { reset, nodes } = await site.json("/api/session/updates", { cursor });
  assert.deepEqual([reset, nodes.length], [true, 2]);
  rmSync(site.file);
  assert.match((await site.json("/api/session/updates")).error, /Cannot find session "every": it was deleted/);
});

Deno.test("no request makes a route fail, and each refusal names its cause", async () => {
  using site = setUp();
  const odd = fc.oneof(
    fc.constantFrom(
      "-1",
      "0",
      "1e9",
      "NaN",
      "__proto__",
      "constructor",
      "%",
      "%E0%A4%A",
      "(",
      "\0",
      "[",
      "{}",
      "x".repeat(20_000),
    ),
    fc.string({ unit: "binary" }),
    fc.json(),
  );
  const mostly = (...usual: string[]) => fc.oneof({ arbitrary: fc.constantFrom(...usual), weight: 3 }, odd);
  const query = fc.record({
    session: mostly("every"),
    call: mostly("1", "3", "4", "5"),
    from: mostly("1", "2", ""),
    glance: mostly("", "1"),
    document: mostly("entry", "context", "payload", "output", "summary"),
    entry: mostly("ask", "compact"),
    ids: mostly('["ask"]', '["nope"]', "[[]]", '[{"toString":1}]'),
    path: mostly("[]", '["messages",0]', '["__proto__"]', '["messages","length"]'),
    cursor: odd,
    limit: odd,
    q: odd,
    full: mostly("", "1"),
    now: fc.constant("1"),
  });
  const path = fc.oneof(
    { arbitrary: fc.constantFrom(...ROUTES), weight: 6 },
    odd.map((end) => `/api/session/${end}`),
    odd.map((end) => `/${end}`),
  );
  await fc.assert(
    fc.asyncProperty(
      path,
      query,
      fc.constantFrom("GET", "GET", "GET", "POST", "DELETE"),
      async (path, query, method) => {
        const response = await site.get(path, query, { method });
        const body = await response.text();
        assert.ok(response.status < 500, body);
        if (!response.ok) assert.match(JSON.parse(body).error, /^Cannot |no valid token/);
      },
    ),
    { seed: 7, numRuns: 1500 },
  );
});

Deno.test("no wrong field in a session makes a route fail", async () => {
  using site = setUp();
  const damage = fc.array(fc.tuple(fc.nat(), fc.jsonValue({ maxDepth: 2 })), { minLength: 1, maxLength: 25 });
  let run = 0;
  await fc.assert(
    fc.asyncProperty(damage, async (changes) => {
      let count = 0;
      const spots = new Map(changes.map(([spot, value]) => [spot % 230, value]));
      const entries = EVERY_TYPE.map((entry) =>
        JSON.parse(JSON.stringify(entry), (name, value) => name && spots.has(++count) ? spots.get(count) : value)
      );
      const session = `damaged${run++}`;
      site.viewer.path(site.write(`${session}.jsonl`, sessionText(session, entries)));
      for (const route of ROUTES.slice(1)) {
        for (const [call, document] of [["1", "output"], ["4", "summary"], ["5", "context"]]) {
          const response = await site.get(route, { session, call, document, q: "round" });
          assert.ok(response.status < 500, `${route}: ${await response.text()}`);
        }
      }
    }),
    { seed: 7, numRuns: 60 },
  );
});
