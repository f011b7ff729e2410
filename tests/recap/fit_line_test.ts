import assert from "node:assert/strict";
import { visibleWidth } from "@earendil-works/pi-tui";
import * as fc from "fast-check";
import { terminalLine } from "../../features/_shared/terminal_text.ts";
import { fitLine } from "../../features/recap/pi/fit_line.ts";

Deno.test("a line is cut between characters, and only when it must be", () => {
  assert.equal(fitLine("Fix login", 9), "Fix login");
  assert.equal(fitLine("Fix login", 8), "Fix log…");
  assert.equal(fitLine("修复登录页面", 12), "修复登录页面");
  assert.equal(fitLine("修复登录页面", 8), "修复登…");
  assert.equal(fitLine("a👨‍👩‍👧 b", 4), "a…");
  assert.equal(fitLine("a", 0), "");
});

Deno.test("Pi never measures a fitted line as too wide", async () => {
  for (let code = 0xa0; code < 0x3100; code++) {
    const line = String.fromCodePoint(code).repeat(6);
    assert(visibleWidth(fitLine(line, 6)) <= 6, code.toString(16));
  }
  const joiner = fc.constantFrom("\u200d", "\ufe0f", "\u20e3", "🏽", "🇯", "\u0e33", "\u093e", "\u094d", "\uff9e", "1");
  const text = fc.array(fc.oneof(fc.string({ unit: "grapheme" }), fc.string({ unit: "binary" }), joiner));
  await fc.assert(
    fc.property(text, fc.nat(40), (pieces, columns) => {
      assert(visibleWidth(fitLine(terminalLine(pieces.join("")), columns)) <= columns);
    }),
    { seed: 4, numRuns: 2000 },
  );
});
