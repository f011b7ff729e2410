import assert from "node:assert/strict";
import * as fc from "fast-check";
import { RECAP_INSTRUCTIONS, recapInput } from "../../features/recap/model/recap_input.ts";
import { assistant, branchOf, recap, result, tool, user } from "./entries.ts";

Deno.test("the input holds the previous recap, the summaries and what is new, but no tool output", () => {
  const input = recapInput(branchOf(
    "OLD request",
    { type: "compaction", summary: "Earlier work" },
    recap("Fixing login", "e1"),
    { type: "branch_summary", summary: "A dead end" },
    "New request",
    assistant("COMMENTARY"),
    tool("edit", "/src/a.ts"),
    result("OUTPUT"),
    { type: "message", message: { role: "bashExecution", command: "env", output: "OUTPUT" } },
    assistant("Final answer"),
  ));
  assert.deepEqual(
    input.split("\n").filter((line) => /^\w/.test(line)),
    ["Fixing login", "Earlier work", "A dead end", "New request", "Final answer", "a.ts"],
  );
});

Deno.test("messages behind a local line, or behind a forced refresh, are sent again", () => {
  assert.match(recapInput(branchOf("add dark mode", recap("Add dark mode", "e0"), "go on")), /add dark mode/);
  assert.match(recapInput(branchOf("add dark mode", recap("Theming", "e0"))), /add dark mode/);
});

Deno.test("what was edited out of the context is not sent", () => {
  const input = recapInput(branchOf(
    "SECRET one",
    "SECRET two",
    { type: "context_edit", targetId: "e0", replacement: null },
    { type: "context_edit", targetId: "e1", replacement: { content: "redacted" } },
  ));
  assert.equal(input, "[User]\nredacted");
});

Deno.test("a call stays within 12,000 characters and always holds the newest request", async () => {
  const text = fc.nat(6000).map((length) => "字🙂x".repeat(length));
  const draft = fc.oneof(
    text.map(user),
    text.map((said) => assistant(said)),
    text.map((said) => recap(said)),
    text.map((path) => tool("write", path)),
    fc.record({ type: fc.constantFrom("compaction", "branch_summary"), summary: text }),
  );
  await fc.assert(
    fc.property(fc.array(draft, { maxLength: 60, size: "max" }), (drafts) => {
      const input = recapInput(branchOf(...drafts, "NEWEST", ...Array(200).fill(assistant("working ".repeat(200)))));
      assert(input.length + RECAP_INSTRUCTIONS.length <= 12_000, `${input.length}`);
      assert(input.includes("NEWEST") && input.isWellFormed());
    }),
    { seed: 4, numRuns: 60 },
  );
});
