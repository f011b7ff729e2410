import { useMemo, useRef } from "preact/hooks";
import type { OutlineNode } from "../../features/trace/server/outline_node.ts";
import { useSession } from "../session/session_store.ts";
import { mainChildren } from "../tree/tree_rows.ts";
import { branchTo } from "./transcript_rows.ts";

/** The branch to show for a chosen entry: the one on show if it holds the entry, else Pi's, else the newest that does. */
export function useBranch(entryId: string | undefined): OutlineNode[] {
  const session = useSession();
  const nodes = session.nodes.value;
  const { leafId } = session.info.value!;
  const sideLeafId = useRef<string | undefined>(undefined);
  return useMemo(() => {
    const holdsEntry = (branch: OutlineNode[]): boolean => branch.some(({ id }) => id === entryId);
    const active = branchTo(leafId, session.node);
    const side = branchTo(sideLeafId.current ?? null, session.node);
    if (holdsEntry(side) && !active.includes(side.at(-1)!)) return side;
    sideLeafId.current = undefined;
    if (!session.node(entryId) || holdsEntry(active)) return active;
    const main = mainChildren(nodes);
    let id = entryId!;
    while (main.has(id)) id = main.get(id)!.id;
    sideLeafId.current = id;
    return branchTo(id, session.node);
  }, [nodes, leafId, entryId]);
}
