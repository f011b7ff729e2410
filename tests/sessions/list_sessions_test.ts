import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { messageText } from "../../features/sessions/message_text.ts";
import { listSessions, readSession } from "../../features/sessions/mod.ts";
import { readUsage } from "../../features/sessions/read_usage.ts";
import { rowText } from "../../features/sessions/row_text.ts";
import { createSessionCatalog } from "../../features/sessions/session_catalog.ts";
import { storedRecap } from "../../features/sessions/stored_recap.ts";
import { createTempFolder } from "../_support/mod.ts";
import { cutAt, encode, jsonl, message, recap, sessionRows, sessionText, START } from "./session_fixture.ts";

Deno.test("this project's sessions come first, then the last active, whatever the files' times", async () => {
  using folder = createTempFolder();
  const write = (path: string, cwd: string, minute: number, after: Record<string, unknown>[] = []) => {
    const entries = [message("assistant", "a", { timestamp: START + minute * 60_000 }), ...after];
    utimesSync(folder.write(`${path}.jsonl`, sessionText(entries, { id: path, cwd })), 1000 - minute, 1000 - minute);
  };
  write("--b--/renamed", "/b", 4, [{ type: "session_info", name: "x", timestamp: "2030-01-01T00:00:00Z" }]);
  write("--b--/long-tail", "/b", 6, [message("toolResult", "x".repeat(100_000))]);
  write("--my-app--/lookalike", "/my/app", 5);
  write("--my-app--/here", "/my-app", 1);
  write("flat-here", "/my-app", 2);
  write("flat-elsewhere", "/c", 3);
  folder.write("--b--/empty.jsonl", "");
  folder.write("--b--/data.jsonl", jsonl([message("user", "no header")]));
  mkdirSync(join(folder.path, "folder.jsonl"));
  const rows = await Array.fromAsync(listSessions({ cwd: "/my-app", folders: [folder.path] }));
  assert.deepEqual(rows.map(({ id, isThisProject }) => [id, isThisProject]), [
    ["flat-here", true],
    ["--my-app--/here", true],
    ["--b--/long-tail", false],
    ["--my-app--/lookalike", false],
    ["--b--/renamed", false],
    ["flat-elsewhere", false],
  ]);
  assert.equal(rows[4].lastActivity, START + 4 * 60_000);
});

Deno.test("a row agrees with the whole session, however the file grew", async () => {
  using folder = createTempFolder();
  await fc.assert(
    fc.asyncProperty(sessionRows(), fc.array(fc.nat()), async ([first, ...rest], cuts) => {
      const file = folder.write("s.jsonl", jsonl([first]));
      const catalog = createSessionCatalog({ folders: [folder.path] });
      for (const piece of cutAt(encode(jsonl(rest)), cuts)) {
        appendFileSync(file, piece);
        const session = readSession(file);
        const { entries } = session;
        const { name, firstPrompt, recap, calls, cost } = (await catalog.summary(file))!;
        const prompts = entries.flatMap(({ message }) => message?.role === "user" ? messageText(message) : []);
        assert.deepEqual({ name, firstPrompt, recap, calls, cost }, {
          name: rowText(session.name),
          firstPrompt: prompts.map(rowText).find(Boolean),
          recap: rowText(session.branch().map(storedRecap).findLast(Boolean)),
          calls: entries.filter(({ type, message }) =>
            /assistant|compaction|branch_|usage/.test(message?.role ?? type)
          ).length,
          cost: entries.reduce((sum, entry) => sum + (readUsage((entry.message ?? entry).usage)?.cost.total ?? 0), 0),
        });
      }
    }),
    { seed: 7, numRuns: 200 },
  );
});

Deno.test("a row stays the same object until its file changes, and follows a rewrite or removal", async () => {
  using folder = createTempFolder();
  const file = folder.write("s.jsonl", sessionText([message("user", "first"), recap("Old")]));
  const catalog = createSessionCatalog({ folders: [folder.path] });
  const row = await catalog.summary(file);
  assert.equal(await catalog.summary(file), row);
  folder.write(file, sessionText([message("user", "x".repeat(5000)), message("assistant", "a")], { id: "s2" }));
  const { id, firstPrompt, recap: text, calls } = (await catalog.summary(file))!;
  assert.deepEqual([id, firstPrompt!.length, text, calls], ["s2", 300, undefined, 1]);
  rmSync(file);
  assert.deepEqual([await catalog.summary(file), await catalog.files()], [undefined, []]);
});

Deno.test("requests that overlap or are cancelled count each call once", async () => {
  using folder = createTempFolder();
  const file = folder.write("s.jsonl", sessionText(Array(5000).fill(message("assistant", "x".repeat(500)))));
  const catalog = createSessionCatalog({ folders: [folder.path] });
  const stop = new AbortController();
  const cancelled = assert.rejects(catalog.summary(file, stop.signal), { name: "AbortError" });
  const rows = Promise.all([catalog.summary(file), catalog.summary(file)]);
  stop.abort();
  await cancelled;
  assert.deepEqual((await rows).map((row) => row!.calls), [5000, 5000]);
});
