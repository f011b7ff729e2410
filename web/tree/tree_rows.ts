import type { OutlineNode } from "../../features/trace/server/outline_node.ts";

/** A line of the tree. */
export interface TreeRow {
  node: OutlineNode;
  /** How many side branches deep it lies. */
  depth: number;
  /** Whether it is the first row shown of a side branch. */
  opensBranch: boolean;
}

/** For each entry, the child that leads to its newest descendant; under `null`, the root that does. */
export function mainChildren(nodes: readonly OutlineNode[]): Map<string | null, OutlineNode> {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const main = new Map<string | null, OutlineNode>();
  for (const newest of nodes.toReversed()) {
    for (
      let node: OutlineNode | undefined = newest;
      node && !main.has(node.parentId);
      node = byId.get(node.parentId!)
    ) {
      main.set(node.parentId, node);
    }
  }
  return main;
}

/**
 * The entries that pass `isShown`, as a tree. At a fork the side branches come first, indented, and the line that was
 * worked on last carries on flat, so that a session of many forks does not drift to the right.
 */
export function treeRows(nodes: readonly OutlineNode[], isShown: (node: OutlineNode) => boolean): TreeRow[] {
  const children = Map.groupBy(nodes, (node) => node.parentId);
  const hasForks = children.size < nodes.length;
  const main = hasForks ? mainChildren(nodes) : undefined;
  const rows: TreeRow[] = [];
  const stack: TreeRow[] = [];
  function pushChildren(parentId: string | null, depth: number, opensBranch: boolean): void {
    const all = children.get(parentId);
    if (!all) return;
    const node = main?.get(parentId) ?? all[0];
    stack.push({ node, depth, opensBranch });
    for (const side of all.toReversed()) {
      if (side !== node) stack.push({ node: side, depth: depth + 1, opensBranch: true });
    }
  }
  pushChildren(null, 0, false);
  for (let row = stack.pop(); row; row = stack.pop()) {
    const shown = isShown(row.node);
    if (shown) rows.push(row);
    pushChildren(row.node.id, row.depth, row.opensBranch && !shown);
  }
  return rows;
}
