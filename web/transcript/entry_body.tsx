import type { JSX } from "preact";
import { entryMessages } from "../../features/sessions/context_at.ts";
import type { SessionEntry } from "../../features/sessions/types.ts";
import { MessageBody } from "../message/message_body.tsx";
import type { ToolOutcome } from "../message/tool_call.tsx";
import { useSession } from "../session/session_store.ts";
import { StateEntry } from "./state_entry.tsx";
import { SummaryEntry } from "./summary_entry.tsx";
import type { TranscriptRow } from "./transcript_rows.ts";

/** An entry of any type. */
export function EntryBody(
  { entry, row: { node, results }, selectedId }: { entry: SessionEntry; row: TranscriptRow; selectedId?: string },
): JSX.Element {
  const { bodies } = useSession();
  if (entry.type === "compaction" || entry.type === "branch_summary") return <SummaryEntry entry={entry} node={node} />;
  const [message] = entryMessages(entry);
  if (!message) return <StateEntry entry={entry} node={node} />;
  const outcomes = results.flatMap(({ id }): ToolOutcome[] => {
    const body = bodies.get(id);
    if (!body) return [];
    return [{
      result: body.value.message!,
      clipped: body.clipped,
      load: () => bodies.whole(id),
      selected: id === selectedId,
    }];
  });
  return <MessageBody id={entry.id} message={message} outcomes={outcomes} />;
}
