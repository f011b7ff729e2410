import assert from "node:assert/strict";
import * as fc from "fast-check";
import type { OutlineNode } from "../../features/trace/server/outline_node.ts";
import { treeRows } from "../../web/tree/tree_rows.ts";

const tree = (parents: (number | null)[]): OutlineNode[] =>
  parents.map((parent, index) => ({
    id: `${index}`,
    parentId: parent === null ? null : `${parent}`,
    kind: "user",
    text: "",
  }));

Deno.test("a chain of 100,000 entries stays flat", () => {
  const rows = treeRows(tree(Array.from({ length: 100_000 }, (_, index) => index ? index - 1 : null)), () => true);
  assert.equal(rows.length, 100_000);
  assert.ok(rows.every(({ depth }) => depth === 0));
});

Deno.test("a side branch is indented, and opens at its first row that is shown", () => {
  const rows = treeRows(tree([null, 0, 1, 0, 3]), ({ id }) => id !== "1");
  assert.deepEqual(
    rows.map(({ node, depth, opensBranch }) => [node.id, depth, opensBranch]),
    [["0", 0, false], ["2", 1, true], ["3", 0, false], ["4", 0, false]],
  );
});

Deno.test("in any tree each entry is listed once, after its parent, and only a fork indents", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(), { minLength: 1, maxLength: 60 }), (picks) => {
      const nodes = tree(picks.map((pick, index) => pick % (index + 1) === index ? null : pick % (index + 1)));
      const seen = new Map<string | null, number>([[null, 0]]);
      for (const { node, depth } of treeRows(nodes, () => true)) {
        const isOnlyChild = nodes.filter(({ parentId }) => parentId === node.parentId).length === 1;
        assert.ok((isOnlyChild ? [0] : [0, 1]).includes(depth - seen.get(node.parentId)!));
        assert.ok(!seen.has(node.id));
        seen.set(node.id, depth);
      }
      assert.equal(seen.size, nodes.length + 1);
      assert.equal(seen.get(nodes.at(-1)!.id), 0);
    }),
    { seed: 5 },
  );
});
