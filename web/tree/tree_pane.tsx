import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { NodeKind, OutlineNode } from "../../features/trace/server/outline_node.ts";
import { entryHref, go } from "../lib/route.ts";
import { stepFrom } from "../lib/step_from.ts";
import { useSession } from "../session/session_store.ts";
import { Choice } from "../ui/choice.tsx";
import { FilterField } from "../ui/filter_field.tsx";
import { VirtualList } from "../ui/virtual_list.tsx";
import { TreeLink } from "./tree_link.tsx";
import { treeRows } from "./tree_rows.ts";
import { useMatches } from "./use_matches.ts";

type TypeFilter = (node: OutlineNode, isLabelled: boolean) => boolean;

const only = (...kinds: NodeKind[]): TypeFilter => (node) => kinds.includes(node.kind);
const isTold: TypeFilter = (node, isLabelled) => isLabelled || (node.kind !== "state" && !node.silent);
const TYPE_FILTERS: Record<string, TypeFilter> = {
  "Default": isTold,
  "No tools": (node, isLabelled) => node.kind !== "tool" && isTold(node, isLabelled),
  "User": only("user"),
  "Assistant": only("assistant"),
  "Tools": only("tool", "shell"),
  "Summaries": only("summary"),
  "System": only("system"),
  "Extensions": only("custom"),
  "State": only("state"),
  "Errors": (node) => node.failed === true,
  "Labelled": (_, isLabelled) => isLabelled,
  "All": () => true,
};

interface Props {
  /** The entries that the transcript shows. */
  branch: ReadonlySet<string>;
  selectedId: string | undefined;
  /** When the transcript goes back to following the end, so does the tree. */
  followsEnd: boolean;
}

/** The session's tree, with its filters. */
export function TreePane({ branch, selectedId, followsEnd }: Props): JSX.Element {
  const session = useSession();
  const [words, setWords] = useState("");
  const [type, setType] = useState("Default");
  const following = useSignal(followsEnd);
  useLayoutEffect(() => void (followsEnd && (following.value = true)), [followsEnd]);
  const matches = useMatches(words);
  const nodes = session.nodes.value;
  const labels = session.labels.value;
  const { leafId, running } = session.info.value!;

  const rows = useMemo(() => {
    // A search looks at the entries that the default view hides, too.
    const passes = matches && type === "Default" ? TYPE_FILTERS.All : TYPE_FILTERS[type];
    const isUnfiltered = !matches && type === "Default";
    return treeRows(nodes, (node) =>
      (isUnfiltered && (node.id === leafId || node.id === selectedId)) ||
      (passes(node, labels.has(node.id)) && (matches?.has(node.id) ?? true)));
  }, [nodes, labels, leafId, matches, type, selectedId]);
  const selected = rows.findIndex(({ node }) => node.id === selectedId);

  function step(by: number): void {
    const row = stepFrom(rows, selected, by);
    if (row) go(entryHref(session.id, row.node.id), { replace: true });
  }

  return (
    <aside class="tree" data-filtered>
      <div class="toolbar">
        <FilterField label="Filter entries" value={words} onChange={setWords} />
        <Choice label="Entry type" options={Object.keys(TYPE_FILTERS)} value={type} onChange={setType} />
      </div>
      {rows.length === 0 && nodes.length > 0 && (
        <p class="pending">No entry matches. Try other words, or the type All.</p>
      )}
      <VirtualList
        label="Session tree"
        count={rows.length}
        rowHeight={26}
        following={following}
        reveal={{ index: selected, key: selectedId }}
        onStep={step}
        renderRow={(index) => {
          const { id } = rows[index].node;
          const leaf = id !== leafId ? undefined : running ? "running" : "leaf";
          return <TreeLink row={rows[index]} onBranch={branch.has(id)} selected={index === selected} leaf={leaf} />;
        }}
      />
    </aside>
  );
}
