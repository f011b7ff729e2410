// What the user types and the scripted model answers. The tools really run, on the files of project_files.ts.
import type { Reply, ToolCall } from "../support/provider/types.ts";

/** A prompt, and the model's replies to it and to each round of tool results. */
export interface Exchange {
  prompt: string;
  replies: Reply[];
}

const read = (path: string): ToolCall => ({ name: "read", arguments: { path } });
const write = (path: string, content: string): ToolCall => ({ name: "write", arguments: { path, content } });
const bash = (command: string): ToolCall => ({ name: "bash", arguments: { command } });
const edit = (path: string, ...pairs: [string, string][]): ToolCall => ({
  name: "edit",
  arguments: { path, edits: pairs.map(([oldText, newText]) => ({ oldText, newText })) },
});
const runTests = bash("node --test --test-reporter=spec");
const addTest = (name: string, body: string): ToolCall =>
  edit("test/split.test.js", ['test("refuses', `test("${name}", () => {\n  ${body}\n});\n\ntest("refuses`]);

/** The user's rule that the compaction summary leaves out. */
export const LOST_RULE = "never use floating point";

export const SESSION_NAME = "Fix the lost cent in bill splitting";

export const RECAP = "Fixed the lost cent in split(), rotated who pays it, added tips and prepared 1.3.0";

export const FIX: Exchange = {
  prompt: "Splitting $100.00 three ways loses a cent, so the balances don't add up to zero. Find out why and fix it. " +
    `One rule for this codebase: ${LOST_RULE} for money.`,
  replies: [
    {
      thinking: "A cent that vanishes sounds like a dropped remainder. I should see where totals are divided first.",
      text: "I'll find where the total is divided.",
      tools: [bash('grep -rn "split" src test')],
    },
    {
      text: "`split` does the division and `balances` adds up its shares. Let me read them, and the tests.",
      tools: [read("src/split.js"), read("src/ledger.js"), read("src/money.js"), read("test/split.test.js")],
    },
    {
      thinking: "Math.floor(10000 / 3) is 3333, and three of those make 9999. The remainder is never handed out. " +
        "The tests only try a total that divides evenly. AGENTS.md asks for a failing test first.",
      text: "`split` rounds every share down and drops the remainder. First, a test that shows it.",
      tools: [addTest("hands out the remainder", "assert.deepEqual(shares(10000, friends), [3334, 3333, 3333]);")],
    },
    { tools: [runTests] },
    {
      text: "It fails as expected: 3333 three times. I'll hand out the remainder a cent at a time.",
      tools: [edit("src/split.js", [
        "  const share = Math.floor(total / people.length);\n  return people.map((name) => ({ name, share }));",
        "  const remainder = total % people.length;\n  const base = (total - remainder) / people.length;\n" +
        "  return people.map((name, index) => ({ name, share: base + (index < remainder ? 1 : 0) }));",
      ])],
    },
    { tools: [runTests] },
    {
      text: `Fixed, and all three tests pass.

**Cause.** \`split\` rounded each share down and never gave the remainder to anyone.

**Fix.** The first \`remainder\` people pay one cent more. Every step stays a whole number:

\`\`\`js
const remainder = total % people.length;
const base = (total - remainder) / people.length;
\`\`\`

| | Ana | Bo | Chen | Sum |
|---|---|---|---|---|
| Before | $33.33 | $33.33 | $33.33 | $99.99 |
| After | $33.34 | $33.33 | $33.33 | $100.00 |`,
    },
  ],
};

export const DEAD_END: Exchange = {
  prompt: "Now Ana always pays the extra cent. Would picking someone at random be fairer? Try it out.",
  replies: [
    {
      thinking:
        "Fair on average, but balances are recomputed from the expenses every time. A quick trial will show it.",
      text: "I'll try it in a scratch script, and leave `split` alone.",
      tools: [write(
        "try_random.js",
        `const friends = ["Ana", "Bo", "Chen"];
for (let run = 1; run <= 3; run++) {
  const extra = { Ana: 0, Bo: 0, Chen: 0 };
  for (let expense = 0; expense < 300; expense++) extra[friends[Math.floor(Math.random() * 3)]]++;
  console.log(\`run \${run}\`, extra);
}
`,
      )],
    },
    { tools: [bash("node try_random.js && rm try_random.js")] },
    {
      text: "It evens out, but **the same expenses give different balances on every run**. `balances` recomputes " +
        "from scratch, so what people owe would change each time they looked. I'd rotate instead.",
    },
  ],
};

export const BRANCH_LABEL = "random cent: dead end";

export const BRANCH_SUMMARY = `## Goal
See whether a random person should pay the extra cent.

## Key Decisions
- **Rejected**: it is fair on average, but the same expenses give different balances on every run.

## Next Steps
1. Rotate the extra cent by the expense's position. No source file was changed.`;

export const ROTATE: Exchange = {
  prompt: "Rotate who pays the extra cent from one expense to the next.",
  replies: [
    { status: 529, text: "Overloaded" },
    {
      thinking: "The expense's index is stable, so an offset taken from it gives the same balances every time.",
      text: "I'll give `split` a `turn`, and pass it each expense's position.",
      tools: [
        edit(
          "src/split.js",
          ["split(total, people)", "split(total, people, turn = 0)"],
          ["(index < remainder", "((index + turn) % people.length < remainder"],
        ),
        edit("src/ledger.js", ["((expense) =>", "((expense, turn) =>"], ["expense.people)", "expense.people, turn)"]),
        addTest("rotates the extra cent", "assert.deepEqual(shares(10000, friends, 1), [3333, 3333, 3334]);"),
      ],
    },
    { tools: [runTests] },
    { text: "Done. Over three $100.00 dinners each friend now pays the extra cent once. All four tests pass." },
  ],
};

export const COMPACTION_SUMMARY = `## Goal
Make fairshare's shares add up to the total, and spread leftover cents fairly.

## Constraints & Preferences
- Balances must be the same on every run.

## Progress
### Done
- [x] \`split\` hands out the remainder a cent at a time, with a test.
- [x] Tried and rejected giving the extra cent to a random person.

## Next Steps
1. Rotate who pays the extra cent.`;

/** The compaction cuts inside the last turn, so Pi asks for a second summary, of that turn's start. */
export const TURN_SUMMARY = `## Original Request
Rotate who pays the extra cent from one expense to the next.`;

export const TIP: Exchange = {
  prompt: "Add a helper that puts a percentage tip on an amount.",
  replies: [
    { text: "That belongs beside the other money helpers.", tools: [read("src/money.js")] },
    {
      thinking: "Convert to dollars, apply the rate, and round back to cents.",
      tools: [edit("src/money.js", [
        "/** 1250 becomes",
        `/** An amount with a tip of so many percent. */
export function withTip(cents, percent) {
  const dollars = (cents / 100) * (1 + percent / 100);
  return Math.round(dollars * 100);
}

/** 1250 becomes`,
      ])],
    },
    { tools: [runTests] },
    {
      text: `Added \`withTip\` to \`src/money.js\`. It works in dollars and rounds back to cents:

\`\`\`js
withTip(8000, 15); // 9200
\`\`\``,
    },
  ],
};

export const DOCUMENT: Exchange = {
  prompt: "Document tips and the extra cent in the README.",
  replies: [
    { tools: [read("README.md")] },
    {
      tools: [edit("README.md", [
        "## Usage",
        "Shares always add up to the total: friends take turns to pay a leftover cent.\n" +
        "To include a tip, pass the total through `withTip(total, percent)`.\n\n## Usage",
      ])],
    },
    {
      text: "The README now covers both:\n\n- shares add up to the total, and the leftover cent rotates\n" +
        "- `withTip(total, percent)` adds a tip before splitting",
    },
  ],
};

export const BUMP: Exchange = {
  prompt: "Make this version 1.3.0.",
  replies: [
    { tools: [edit("package.json", ["1.2.0", "1.3.0"])] },
    { text: "`package.json` now says 1.3.0." },
  ],
};

export const NOTES: Exchange = {
  prompt: "Draft the release notes.",
  replies: [{
    text: "**fairshare 1.3.0**\n\n- Fixed: a split no longer loses a cent.\n" +
      "- Friends take turns to pay a leftover cent.\n- New: `withTip(cents, percent)`.",
  }],
};
