import type { JSX } from "preact";
import type { OutlineNode } from "../../features/trace/server/outline_node.ts";
import { withoutMarks } from "../lib/format.ts";
import { entryHref } from "../lib/route.ts";
import { useSession } from "../session/session_store.ts";
import type { TreeRow } from "./tree_rows.ts";

interface Props {
  row: TreeRow;
  onBranch: boolean;
  selected: boolean;
  /** Set for the entry that Pi carries on from. */
  leaf?: "leaf" | "running";
}

const MAX_INDENT = 8;
const TITLES: Record<string, string> = { shell: "$", system: "System" };

const LONG_PATH = /^\S{12,}?([\\/][^\\/\s]+[\\/][^\\/\s]+)$/;

function rowText({ kind, title, text }: OutlineNode): string {
  if (!text && !title) return `(empty ${kind} message)`;
  // The row is cut at its end, which is the telling part of a path.
  if (kind === "tool") return text.replace(LONG_PATH, "…$1");
  return kind === "assistant" || kind === "summary" || kind === "custom" ? withoutMarks(text) : text;
}

/** One entry in the tree. */
export function TreeLink({ row: { node, depth, opensBranch }, onBranch, selected, leaf }: Props): JSX.Element {
  const session = useSession();
  const label = session.labels.value.get(node.id);
  const title = node.title ?? TITLES[node.kind];
  return (
    <a
      class={`tree-row kind-${node.kind}${onBranch ? "" : " off-branch"}${node.failed ? " failed" : ""}`}
      href={entryHref(session.id, node.id)}
      tabIndex={-1}
      aria-current={selected}
      title={node.text}
      data-depth={depth}
    >
      {Array.from({ length: Math.min(depth, MAX_INDENT) }, (_, level) => <i key={level} class="tree-rail" />)}
      <i class={`tree-mark${opensBranch ? " opens" : ""}`} role="img" aria-label={node.kind} />
      {label && <span class="badge warn">{label}</span>}
      {title && <b>{title}</b>}
      <span class="tree-text">{rowText(node)}</span>
      {leaf && <span class={`badge accent ${leaf}`} title="Pi carries on from here">{leaf}</span>}
    </a>
  );
}
