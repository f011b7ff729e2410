import type { JSX } from "preact";
import { asText } from "../../features/_shared/stored_text.ts";
import type { SessionEntry } from "../../features/sessions/types.ts";
import type { OutlineNode } from "../../features/trace/server/outline_node.ts";
import { formatShort, withoutMarks } from "../lib/format.ts";
import { callHref, entryHref } from "../lib/route.ts";
import { useSession } from "../session/session_store.ts";
import { Fold } from "../ui/fold.tsx";
import { Markdown } from "../ui/markdown.tsx";

/** A compaction or a branch summary. */
export function SummaryEntry({ entry, node }: { entry: SessionEntry; node: OutlineNode }): JSX.Element {
  const session = useSession();
  const call = session.callByEntry.value.get(entry.id);
  const kept = session.node(asText(entry.firstKeptEntryId));
  const left = session.node(asText(entry.fromId));
  const title = (
    <>
      <b>{node.title}</b>
      {typeof entry.tokensBefore === "number" && (
        <span class="badge">from {formatShort(entry.tokensBefore)} tokens</span>
      )}
      <span class="fold-preview">{withoutMarks(node.text)}</span>
    </>
  );
  return (
    <Fold id={entry.id} class="panel summary" title={title}>
      <Markdown text={asText(entry.summary)} />
      <p class="summary-links">
        {call && <a href={callHref(session.id, call.number, "summary")}>What was summarised</a>}
        {kept && kept !== node && <a href={entryHref(session.id, kept.id)}>First kept entry</a>}
        {left && <a href={entryHref(session.id, left.id)}>The branch that was left</a>}
      </p>
    </Fold>
  );
}
