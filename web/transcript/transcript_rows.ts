import type { OutlineNode } from "../../features/trace/server/outline_node.ts";

/** An entry of the transcript, with the tool results that it called for. */
export interface TranscriptRow {
  node: OutlineNode;
  results: OutlineNode[];
}

/** The entries from the root down to `leafId`. */
export function branchTo(leafId: string | null, find: (id: string | null) => OutlineNode | undefined): OutlineNode[] {
  const branch: OutlineNode[] = [];
  for (let node = find(leafId); node; node = find(node.parentId)) branch.push(node);
  return branch.reverse();
}

/** A branch as rows, in which each tool result joins its call. */
export function transcriptRows(branch: readonly OutlineNode[]): TranscriptRow[] {
  const rows: TranscriptRow[] = [];
  let caller: TranscriptRow | undefined;
  for (const node of branch) {
    if (caller && node.callerId === caller.node.id) caller.results.push(node);
    else rows.push({ node, results: [] });
    if (node.kind === "assistant") caller = rows.at(-1);
  }
  return rows;
}

/**
 * Names a row, or past the last one the answer that is still streaming. An answer is named after the one before it,
 * so that when it is saved it keeps its measured height, and the reader keeps their place in it.
 */
export function transcriptRowKey(rows: readonly TranscriptRow[], index: number): string {
  const node = rows[index]?.node;
  if (node && node.kind !== "assistant") return `entry ${node.id}`;
  let before = index - 1;
  while (before >= 0 && rows[before]?.node.kind !== "assistant") before--;
  return `answer after ${rows[before]?.node.id}`;
}
