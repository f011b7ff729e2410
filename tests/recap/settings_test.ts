import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { DEFAULT_SETTINGS, MAX_DELAY_MS } from "../../features/recap/settings.ts";
import { readSettingsFile, updateSettingsFile } from "../../features/recap/settings_file.ts";
import { createTempFolder } from "../_support/mod.ts";

const stored = (path: string) => JSON.parse(readFileSync(path, "utf8"));

Deno.test("a settings file is read as people save it", () => {
  using folder = createTempFolder();
  assert.deepEqual(readSettingsFile(join(folder.path, "missing.json")).settings, DEFAULT_SETTINGS);
  for (
    const text of [
      '{"enabled":false,"delayMs":5000,"modelMode":"current"}',
      '\ufeff{\r\n"enabled": false,\r\n\r\n"delayMs": 5e3, "modelMode": "current", "provider": {}}\r\n',
      '{"Enabled":"False","DelayMS":"5000","modelmode":" Current "}',
    ]
  ) {
    assert.deepEqual(readSettingsFile(folder.write("设置 a.json", text)), {
      settings: { enabled: false, delayMs: 5000, modelMode: "current" },
      problem: undefined,
    });
  }
});

Deno.test("a wrong value is named, and the other values still count", () => {
  using folder = createTempFolder();
  const { settings, problem } = readSettingsFile(
    folder.write("s.json", { enabled: false, delayMs: 2 ** 31, modelMode: "fixed" }),
  );
  assert.deepEqual([settings.enabled, settings.delayMs], [false, 30_000]);
  assert.match(problem!, /"delayMs" is 2147483648, but must be .*needs "provider" and "modelId"/);
});

Deno.test("a change keeps unknown keys, and a model's name goes with its mode", () => {
  using folder = createTempFolder();
  const path = folder.write("s.json", { Enabled: false, theirs: { a: [1] } });
  updateSettingsFile(path, { modelMode: "fixed", provider: "p", modelId: "a/b" });
  updateSettingsFile(path, { delayMs: 0 });
  const rest = { Enabled: false, enabled: false, theirs: { a: [1] }, delayMs: 0 };
  assert.deepEqual(stored(path), { ...rest, modelMode: "fixed", provider: "p", modelId: "a/b" });
  updateSettingsFile(path, { modelMode: "auto" });
  assert.deepEqual(stored(path), { ...rest, modelMode: "auto" });
});

Deno.test("any file gives usable settings or a cause, and a broken one is never overwritten", async () => {
  using folder = createTempFolder();
  const key = fc.constantFrom("enabled", "delayMs", "modelMode", "provider", "modelId", "__proto__", "theirs");
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom("fixed", "true", "1e999", -1));
  const json = fc.dictionary(key, value).map((object) => JSON.stringify(object));
  const damaged = fc.tuple(json, fc.nat(40), fc.string()).map(([text, at, junk]) => text.slice(0, at) + junk);
  await fc.assert(
    fc.property(fc.oneof(json, damaged, fc.json()), (text) => {
      const path = folder.write("s.json", text);
      const before = readFileSync(path);
      const { settings, problem } = readSettingsFile(path);
      assert(typeof settings.enabled === "boolean" && settings.delayMs >= 0 && settings.delayMs <= MAX_DELAY_MS);
      assert(problem === undefined || problem.includes(`"${path}": `));
      try {
        updateSettingsFile(path, { delayMs: 7 });
      } catch {
        return problem !== undefined && readFileSync(path).equals(before);
      }
      assert.deepEqual(readSettingsFile(path).settings, { ...settings, delayMs: 7 });
      assert.deepEqual(stored(path).theirs, JSON.parse(before.toString().trim() || "{}").theirs);
    }),
    {
      seed: 4,
      numRuns: 500,
      examples: [["[".repeat(100_000)], [`{"enabled":${"[".repeat(9000)}${"]".repeat(9000)}}`]],
    },
  );
});
