import assert from "node:assert/strict";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { readJsonFile } from "../../features/_shared/read_json_file.ts";
import { writeAtomic } from "../../features/_shared/write_atomic.ts";
import { createTempFolder } from "../_support/mod.ts";

Deno.test("a settings file is read as people save it, or refused with the cause", () => {
  using folder = createTempFolder();
  const read = (text: string) => readJsonFile(folder.write("a.json", text));
  assert.deepEqual(read('\ufeff{\r\n"a": 1\r\n}\r\n'), { a: 1 });
  assert.deepEqual([read(" \n"), readJsonFile(join(folder.path, "missing.json"))], [undefined, undefined]);
  assert.throws(() => read("{"), /Cannot read ".*a\.json": .*JSON/);
  assert.throws(() => read("[]"), /does not hold a JSON object/);
  assert.throws(() => read(" ".repeat(1_000_001)), /larger than 1 MB/);
  assert.throws(() => readJsonFile(folder.path), /not a file/);
});

Deno.test("an atomic write keeps the mode and a link, and leaves nothing else", () => {
  using folder = createTempFolder();
  const [file, link] = [folder.write("a", "old"), join(folder.path, "link")];
  chmodSync(file, 0o600);
  symlinkSync(file, link);
  writeAtomic(link, "new");
  assert.deepEqual([readFileSync(file, "utf8"), statSync(file).mode & 0o777], ["new", 0o600]);
  assert.ok(lstatSync(link).isSymbolicLink());
  assert.deepEqual(readdirSync(folder.path).sort(), ["a", "link"]);
});

Deno.test("a failed atomic write leaves nothing", () => {
  using folder = createTempFolder();
  folder.write("taken/inside", "kept");
  assert.throws(() => writeAtomic(join(folder.path, "taken"), "new"));
  assert.deepEqual(readdirSync(folder.path), ["taken"]);
});
