import assert from "node:assert/strict";
import * as fc from "fast-check";
import stringWidth from "string-width";
import { excerpt } from "../../features/_shared/excerpt.ts";
import {
  formatBytes,
  formatCost,
  formatCount,
  formatCounted,
  formatElapsed,
  formatPercent,
} from "../../features/_shared/format_figures.ts";
import { formatTable } from "../../features/_shared/format_table.ts";
import { terminalLine, terminalText } from "../../features/_shared/terminal_text.ts";
import { formatDate } from "../../features/trace/cli/format_date.ts";

const pieces = fc.constantFrom(..."a语😀 \n\r\t\x1b[]0;m\x07\x9b\x7f\u202e\\");

Deno.test("an excerpt is one whole line within its length", async () => {
  await fc.assert(
    fc.property(
      fc.string({ unit: pieces, maxLength: 80, size: "max" }),
      fc.integer({ min: 1, max: 30 }),
      (text, length) => {
        const line = excerpt(text, length);
        assert.ok(line.length <= length && line.isWellFormed() && !line.includes("\n"));
        assert.ok(text.replace(/\s+/g, " ").trim().startsWith(line.replace(/…$/, "")));
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
  assert.deepEqual([excerpt(" a\n b ", 3), excerpt("abcd", 3)], ["a b", "ab…"]);
});

Deno.test("text for a terminal holds no control code", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: pieces, maxLength: 40 }), (text) => {
      assert.doesNotMatch(terminalText(text), /[^\P{Cc}\n\t]|\u202e/u);
      assert.doesNotMatch(terminalLine(text), /\p{Cc}/u);
    }),
    { seed: 2, numRuns: 1000 },
  );
  assert.equal(terminalText("\x1b]0;title\x07\x1b[31m红\x1b[0m\r\n\tb"), "红\n\tb");
});

Deno.test("figures read well at the edges of their units", () => {
  assert.deepEqual([0, 999, 1000, 1234567, -1234].map(formatCount), ["0", "999", "1,000", "1,234,567", "-1,234"]);
  assert.deepEqual([formatCounted(1, "call"), formatCounted(2, "miss", "misses")], ["1 call", "2 misses"]);
  assert.deepEqual([0, 0.00001, 0.0042, 12.3].map(formatCost), ["$0.00", "<$0.0001", "$0.0042", "$12.30"]);
  assert.deepEqual(
    [0, 999.4, 999.6, 59_949, 59_951, 3_599_600].map(formatElapsed),
    ["0 ms", "999 ms", "1.0 s", "59.9 s", "1 min 0 s", "1 h 0 min"],
  );
  assert.deepEqual([0, 999, 1000, 1_250_000, 5e12].map(formatBytes), ["0 B", "999 B", "1.0 KB", "1.3 MB", "5000.0 GB"]);
  assert.deepEqual([new Date(2026, 2, 9, 14, 5).getTime(), NaN].map(formatDate), ["2026-03-09 14:05", ""]);
});

Deno.test("a table lines up wide characters, and keeps each row on one line", () => {
  const lines = formatTable([["日本語", "1"], ["a\nb\x1b[31m", "200"]], [
    { heading: "NAME", cell: (row) => row[0] },
    { heading: "N", cell: (row) => row[1], alignRight: true },
  ]).split("\n");
  assert.deepEqual(lines, ["NAME      N", "日本語    1", "a b     200"]);
  assert.equal(new Set(lines.map((line) => stringWidth(line))).size, 1);
});

Deno.test("a share is rounded, but never to none or to all", () => {
  const shares = [[0, 0], [0, 9], [1, 1000], [8, 1000], [719, 3276], [7396, 10_000], [999, 1000], [9, 9], [12, 10]];
  assert.equal(
    shares.map(([part, whole]) => formatPercent(part, whole)).join(" "),
    "0% 0% <1% 1% 22% 74% 99% 100% 120%",
  );
});
