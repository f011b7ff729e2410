/** The small project that the demo session works on, by path. */
export const PROJECT_FILES: Record<string, string> = {
  "package.json": `{
  "name": "fairshare",
  "version": "1.2.0",
  "type": "module",
  "scripts": { "test": "node --test" }
}
`,
  "AGENTS.md": `# fairshare

- Plain JavaScript modules, with no dependencies.
- Write a failing test before each fix, and run \`node --test\` after each change.
`,
  "README.md": `# fairshare

Splits shared expenses among friends.

## Usage

\`\`\`js
import { balances } from "./src/ledger.js";

balances([{ paidBy: "Ana", total: 9000, people: ["Ana", "Bo", "Chen"] }]);
// Map { "Ana" => 6000, "Bo" => -3000, "Chen" => -3000 }
\`\`\`
`,
  "src/money.js": `/** "12.50" becomes 1250. */
export function parseAmount(text) {
  const match = /^(\\d+)(?:\\.(\\d{2}))?$/.exec(text.trim());
  if (!match) throw new Error(\`Not an amount: "\${text}"\`);
  return Number(match[1]) * 100 + Number(match[2] ?? 0);
}

/** 1250 becomes "$12.50". */
export function formatAmount(cents) {
  const digits = String(Math.abs(cents)).padStart(3, "0");
  return \`\${cents < 0 ? "-" : ""}$\${digits.slice(0, -2)}.\${digits.slice(-2)}\`;
}
`,
  "src/split.js": `/** Each person's share of a total, in cents. */
export function split(total, people) {
  if (people.length === 0) throw new Error("Nobody to split between");
  const share = Math.floor(total / people.length);
  return people.map((name) => ({ name, share }));
}
`,
  "src/ledger.js": `import { split } from "./split.js";

/** What each person is owed (positive) or owes (negative) after some expenses. */
export function balances(expenses) {
  const owed = new Map();
  const add = (name, cents) => owed.set(name, (owed.get(name) ?? 0) + cents);
  expenses.forEach((expense) => {
    add(expense.paidBy, expense.total);
    for (const { name, share } of split(expense.total, expense.people)) add(name, -share);
  });
  return owed;
}
`,
  "test/split.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { split } from "../src/split.js";

const friends = ["Ana", "Bo", "Chen"];
const shares = (...args) => split(...args).map(({ share }) => share);

test("splits an even total equally", () => {
  assert.deepEqual(shares(9000, friends), [3000, 3000, 3000]);
});

test("refuses an empty group", () => {
  assert.throws(() => split(100, []), /Nobody/);
});
`,
};
