import * as fc from "fast-check";
import assert from "node:assert/strict";
import { decide, type Decision, type Situation } from "../../features/titles/decide.ts";

const BASE: Situation = { name: "", nameIsSynced: false, title: "", generating: false, trigger: "automatic" };

const TABLE: [Partial<Situation>, Decision][] = [
  [{}, "wait"],
  [{ title: " \n" }, "wait"],
  [{ title: "T", generating: true }, "wait"],
  [{ title: "T" }, "to-pi"],
  [{ name: "N" }, "to-claudian"],
  [{ name: "N", generating: true }, "wait"],
  [{ name: "T", title: "T" }, "in-sync"],
  [{ name: "two lines", title: " two\r\nlines " }, "in-sync"],
  [{ name: "caf\u00e9", title: "cafe\u0301" }, "in-sync"],
  [{ name: "N", title: "T" }, "conflict"],
  [{ name: "t", title: "T" }, "conflict"],
  [{ name: "N", title: "T", history: "told" }, "told"],
  [{ name: "N", title: "T", history: "kept" }, "kept"],
  [{ name: "N", title: "T", trigger: "user" }, "ask"],
  [{ name: "N", title: "T", trigger: "user", history: "kept" }, "ask"],
  [{ name: "N", title: "T", trigger: "user", generating: true }, "wait"],
  [{ name: "N", title: "T", nameIsSynced: true }, "to-pi"],
  [{ name: "N", title: "T", history: "pushed" }, "reverted"],
  [{ name: "N", title: "T", history: "pushed", nameIsSynced: true }, "reverted"],
  [{ name: "N", history: "pushed" }, "reverted"],
  [{ name: "N", history: "pushed", trigger: "user" }, "to-claudian"],
  [{ name: "N", history: "told", trigger: "batch" }, "to-claudian"],
];

Deno.test("the decision table", () => {
  for (const [given, expected] of TABLE) assert.equal(decide({ ...BASE, ...given }), expected, JSON.stringify(given));
});

Deno.test("no decision overwrites the user's name, a title or a placeholder without asking", async () => {
  const text = fc.constantFrom("", "A", "B");
  const situation = fc.record({
    name: text,
    title: text,
    nameIsSynced: fc.boolean(),
    generating: fc.boolean(),
    history: fc.constantFrom(undefined, "kept", "told", "pushed"),
    trigger: fc.constantFrom("automatic", "user", "batch"),
  });
  await fc.assert(
    fc.property(situation, (given) => {
      const decision = decide(given);
      if (given.generating) assert.equal(decision, "wait");
      if (decision === "to-pi") assert.ok(given.title !== "" && (given.name === "" || given.nameIsSynced));
      if (decision === "to-claudian") assert.ok(given.title === "" && given.name !== "");
      if (decision === "ask") assert.equal(given.trigger, "user");
    }),
    { seed: 1, numRuns: 2000 },
  );
});
