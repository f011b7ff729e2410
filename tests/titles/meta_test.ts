import * as fc from "fast-check";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, truncateSync } from "node:fs";
import { readMeta } from "../../features/titles/claudian/read_meta.ts";
import { withTitle } from "../../features/titles/claudian/with_title.ts";
import { writeTitle } from "../../features/titles/claudian/write_title.ts";
import { tempVault } from "./vault_fixture.ts";

const META = { id: "c", providerId: "pi", usage: { title: "inner" }, title: "Old", sessionId: "s", big: 1e21 };

Deno.test("a write changes the title's bytes and no others, in every layout", () => {
  using vault = tempVault();
  const pretty = JSON.stringify(META, null, 2);
  const layouts = [pretty, JSON.stringify(META), `\ufeff${pretty.replaceAll("\n", "\r\n")}\r\n\r\n`];
  for (
    const text of [...layouts, '{"id":"c","providerId":"pi","n":12345678901234567890.0,"title":"x","title":"Old"}']
  ) {
    const path = vault.write(vault.at("c.meta.json"), text);
    chmodSync(path, 0o640);
    const meta = readMeta(vault.path, path)!;
    assert.equal(meta.title, "Old");
    writeTitle(meta, '花园 "$&"');
    assert.deepEqual(readFileSync(path), Buffer.from(text.replace('"Old"', () => '"花园 \\"$&\\""')));
    assert.equal(statSync(path).mode & 0o777, 0o640);
    assert.deepEqual(readdirSync(vault.metas), ["c.meta.json"]);
  }
});

Deno.test("a name that could not be read back is not written", () => {
  using vault = tempVault();
  const path = vault.meta(META);
  assert.throws(() => writeTitle(readMeta(vault.path, path)!, "x".repeat(10_001)), /longer than 10,000/);
  assert.equal(readMeta(vault.path, path)!.title, "Old");
});

Deno.test("a meta that nests too deep to edit is left as it is", () => {
  using vault = tempVault();
  const text = `{"id":"c","providerId":"pi","deep":${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
  const path = vault.write(vault.at("c.meta.json"), text);
  assert.throws(() => writeTitle(readMeta(vault.path, path)!, "T"), /Cannot write the title .* nests too deep/);
  assert.equal(readFileSync(path, "utf8"), text);
});

Deno.test("a title is added in the file's own layout", () => {
  assert.equal(withTitle('{\n  "id": "c"\n}', "T"), '{\n  "title": "T",\n  "id": "c"\n}');
  assert.equal(withTitle('{"id":"c"}', "T"), '{"title":"T","id":"c"}');
});

Deno.test("any title can be set among any other fields", async () => {
  const others = fc.dictionary(fc.oneof(fc.string(), fc.constant("title")), fc.jsonValue({ maxDepth: 3 }));
  await fc.assert(
    fc.property(others, fc.string({ unit: "binary" }), fc.constantFrom("", "  ", "\t"), (fields, title, indent) => {
      const text = JSON.stringify({ id: "c", ...fields }, null, indent);
      assert.deepEqual(JSON.parse(withTitle(text, title)), { ...JSON.parse(text), title });
    }),
    { seed: 2, numRuns: 300 },
  );
});

Deno.test("a broken meta is refused with its path and cause", () => {
  using vault = tempVault();
  const path = vault.at("c.meta.json");
  const cases: [string | Uint8Array, RegExp][] = [
    ["", /it is empty/],
    ['{"id":"c","tit', /it is not JSON/],
    ["[]", /not a JSON object/],
    [JSON.stringify({ ...META, title: 5 }), /title is not text/],
    [JSON.stringify({ ...META, title: "x".repeat(10_001) }), /longer than 10,000/],
    [Buffer.from(JSON.stringify({ ...META, title: "caf\xe9" }), "latin1"), /utf-8/i],
  ];
  for (const [content, cause] of cases) {
    vault.write(path, content);
    assert.throws(() => readMeta(vault.path, path), cause);
    assert.throws(
      () => readMeta(vault.path, path),
      (error: Error) => error.message.startsWith(`Cannot read "${path}"`),
    );
  }
  truncateSync(path, 50_000_000);
  assert.throws(() => readMeta(vault.path, path), /larger than 32 MB/);
  mkdirSync(vault.at("d.meta.json"));
  assert.throws(() => readMeta(vault.path, vault.at("d.meta.json")), /not a file/);
});

Deno.test("fuzzed metas are read, ignored or refused by name, and what is read can be written", async () => {
  using vault = tempVault();
  const path = vault.at("c.meta.json");
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom("pending", "a/b", "C:\\x.jsonl", "~", "a/\0"));
  const state = fc.record({ sessionId: value, sessionFile: value, forkSource: value, parentSession: value });
  const fields = fc.record(
    {
      title: value,
      titleGenerationStatus: value,
      sessionId: value,
      lastActivityAt: value,
      providerState: fc.oneof(state, value),
    },
    { requiredKeys: [] },
  );
  const damage = fc.option(fc.tuple(fc.nat(), fc.nat(5), fc.uint8Array({ maxLength: 3 })), { freq: 2 });
  const outcomes = { read: 0, refused: 0 };
  await fc.assert(
    fc.property(fields, damage, (given, edit) => {
      const whole = Buffer.from(JSON.stringify({ ...META, ...given }));
      const [at, cut, added] = edit ? [edit[0] % whole.length, edit[1], edit[2]] : [0, 0, new Uint8Array()];
      vault.write(path, Buffer.concat([whole.subarray(0, at), added, whole.subarray(at + cut)]));
      let meta;
      try {
        meta = readMeta(vault.path, path);
      } catch (error) {
        outcomes.refused++;
        return assert.match((error as Error).message, /^Cannot read ".*c\.meta\.json": it.* \w+/s);
      }
      if (!meta) return;
      outcomes.read++;
      writeTitle(meta, "New");
      assert.deepEqual({ ...readMeta(vault.path, path), text: 0 }, { ...meta, title: "New", text: 0 });
    }),
    { seed: 3, numRuns: 1000 },
  );
  assert.ok(outcomes.read > 100 && outcomes.refused > 100, JSON.stringify(outcomes));
});
