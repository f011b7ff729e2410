import assert from "node:assert/strict";
import { linkSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { createMemorySource } from "../../features/sessions/byte_source.ts";
import { exportSession } from "../../features/trace/export/export_session.ts";
import { exportPage } from "../../features/trace/export/export_page.ts";
import { writeExport } from "../../features/trace/export/write_export.ts";
import { parseTrace } from "../../features/trace/store/parse_trace.ts";
import type { Trace } from "../../features/trace/types.ts";
import { encode, jsonl, message, sessionRows, sessionText } from "../sessions/session_fixture.ts";
import { createTempFolder } from "../_support/mod.ts";
import { unpackExport } from "./unpack_export.ts";

const traceOf = (session: string, trace = "") =>
  parseTrace({
    session: createMemorySource("session", encode(session)),
    traces: [createMemorySource("trace", encode(trace))],
  });

Deno.test("an untraced session of any format has the same entries, calls and contexts in its export", async () => {
  const contents = (trace: Trace) =>
    JSON.stringify([trace.session.entries, trace.calls, trace.calls.map(({ number }) => trace.context(number))]);
  await fc.assert(
    fc.asyncProperty(sessionRows(), async (rows) => {
      const trace = traceOf(jsonl(rows));
      const { html, masked } = await exportSession(trace, { secrets: [] });
      assert.deepEqual([contents(unpackExport(html).trace), masked], [contents(trace), 0]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

Deno.test("a password is masked also before the field that gives it away, and an unreadable line is left out", async () => {
  const login = { type: "toolCall", name: "login", arguments: { password: "tr0ub4dor-and-3" } };
  const text = sessionText([message("user", "Use tr0ub4dor-and-3"), message("assistant", "", { content: [login] })]);
  const { html, masked } = await exportSession(traceOf(`${text}{"torn":"private`), { secrets: [] });
  assert.doesNotMatch(unpackExport(html).text, /tr0ub4dor|"torn"/);
  assert.equal(masked, 2);
});

Deno.test("a damaged call is exported without its missing part, and named", async () => {
  const records = jsonl([
    { type: "trace", version: 1, sessionId: "s1" },
    { type: "call", id: "w-1", kind: "agent", at: 1, model: {} },
    { type: "request", call: "w-1", context: [{ role: "user", content: "kept" }], payload: { $: "lost" } },
  ]);
  const { html, damagedCalls } = await exportSession(traceOf(sessionText([]), records), { secrets: [] });
  const { trace } = unpackExport(html);
  assert.deepEqual([damagedCalls, trace.context(1)!.messages[0].content, trace.payload(1)], [[1], "kept", undefined]);
});

Deno.test("an export replaces an earlier one, and no session, trace or other file under any name", async () => {
  using folder = createTempFolder();
  const at = (name: string) => join(folder.path, name);
  const text = sessionText([]);
  const session = folder.write("s.jsonl", text);
  symlinkSync(session, at("link.html"));
  symlinkSync(at("future.jsonl"), at("dangling.html"));
  linkSync(session, at("hard.html"));
  folder.write("notes.md", "notes");
  folder.write("saved.html", `\ufeff\r\n${text}`);
  folder.write("index.html", "<!doctype html>\n<title>My own page</title>");
  const refused = [
    "index.html",
    "s.jsonl",
    "new.JSONL",
    "link.html",
    "dangling.html",
    "hard.html",
    "saved.html",
    "notes.md",
    ".",
    "a/b",
  ];
  for (const name of refused) {
    assert.throws(() => writeExport(at(name), "page"), /^Error: Cannot write ".*": (it|that)/, name);
  }
  assert.equal(readFileSync(session, "utf8"), text);
  assert.throws(() => writeExport(at("index.html"), "page"), /not an earlier export/);
  const earlier = folder.write("old.html", await exportPage({ session: [text], trace: [] }));
  for (const path of [at("new.html"), earlier, folder.write("empty", "")]) {
    writeExport(path, "page");
    assert.deepEqual([readFileSync(path, "utf8"), statSync(path).mode & 0o777], ["page", 0o600]);
  }
});
