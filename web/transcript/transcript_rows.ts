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
