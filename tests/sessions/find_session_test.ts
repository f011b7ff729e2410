import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { findSession } from "../../features/sessions/mod.ts";
import { createTempFolder } from "../_support/mod.ts";
import { sessionText } from "./session_fixture.ts";

Deno.test("a session is found by path, id or prefix", () => {
  using folder = createTempFolder();
  const write = (id: string, name = `--项目 a--/2026_${id}.jsonl`) => folder.write(name, sessionText([], { id }));
  const [short, long, renamed] = [write("abc"), write("abcdef"), write("xyz", "renamed.jsonl")];
  folder.write("other_abc.jsonl", '{"not":"a session"}\n');
  const find = (reference: string) => findSession(reference, [folder.path]);
  assert.deepEqual([long, "abc", "abcd", "ABCD", "x"].map(find), [long, short, long, long, renamed]);
  assert.throws(() => find("ab"), /"ab" fits 2\. Give more of the id/);
  assert.throws(() => find(" "), /is empty/);
  for (const reference of ["nope", folder.path, join(short, "below"), "x".repeat(5000), "a\0b"]) {
    assert.throws(() => find(reference), /^Error: Cannot find session/);
  }
});

Deno.test("a folder that is named twice gives its sessions once", () => {
  using folder = createTempFolder();
  const file = folder.write("sessions/--a--/1_abc.jsonl", sessionText([], { id: "abc" }));
  symlinkSync(join(folder.path, "sessions"), join(folder.path, "alias"), "junction");
  const folders = ["sessions/--a--", "sessions", "alias", "missing"].map((name) => join(folder.path, name));
  assert.equal(findSession("ab", folders), file);
});
