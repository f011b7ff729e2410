import type { JSX } from "preact";
import { formatCost, formatCount } from "../../features/_shared/format_figures.ts";
import { asText } from "../../features/_shared/stored_text.ts";
import { readUsage } from "../../features/sessions/read_usage.ts";
import type { SessionEntry } from "../../features/sessions/types.ts";
import type { OutlineNode } from "../../features/trace/server/outline_node.ts";
import { jsonText } from "../lib/json_text.ts";
import { entryHref } from "../lib/route.ts";
import { useSession } from "../session/session_store.ts";
import { Code } from "../ui/code.tsx";
import { Fold } from "../ui/fold.tsx";

/** An entry that is no message, on one line that opens to its JSON. One of an unknown type starts open. */
export function StateEntry({ entry, node }: { entry: SessionEntry; node: OutlineNode }): JSX.Element {
  const session = useSession();
  const usage = readUsage(entry.usage);
  const target = session.node(asText(entry.targetId));
  const figures = usage && ` · ${formatCount(usage.totalTokens)} tokens · ${formatCost(usage.cost.total)}`;
  const title = (
    <>
      <b>{node.title}</b>
      <span class="fold-note">{node.text}{figures}</span>
    </>
  );
  return (
    <Fold id={entry.id} class="aside" title={title} open={node.title === entry.type}>
      {target && (
        <p>
          Applies to <a href={entryHref(session.id, target.id)}>{target.text || target.id}</a>
        </p>
      )}
      <Code text={jsonText(entry)} language="json" />
    </Fold>
  );
}
