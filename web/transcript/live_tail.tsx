import type { JSX } from "preact";
import type { OutlineNode } from "../../features/trace/server/outline_node.ts";
import type { CallSummary } from "../../features/trace/types.ts";
import { StreamedOutput } from "../message/streamed_output.tsx";
import { useSession } from "../session/session_store.ts";
import { CallNumber } from "./call_number.tsx";

const RECENT = 12;

/** The answers that are still on their way into `branch`. */
export function LiveTail({ branch }: { branch: readonly OutlineNode[] }): JSX.Element {
  const session = useSession();
  const recent = branch.slice(-RECENT);

  function isAwaited(call: CallSummary): boolean {
    if (call.kind === "extension" || call.kind === "cache_warm") return false;
    // A call ends, then Pi saves its answer, then the leaf moves. Hiding it in between would lose the reader's place.
    const saved = session.node(call.entryId);
    if (saved && saved.parentId !== branch.at(-1)?.id) return false;
    if (call.status !== "running" && !(call.status === "ok" && session.info.value!.running)) return false;
    const start = recent.findIndex(({ id }) => id === call.parentEntryId);
    return start >= 0 && !recent.slice(start + 1).some(({ kind }) => kind === "assistant" || kind === "summary");
  }

  return (
    <div class="transcript-tail">
      {session.calls.value.slice(-RECENT).filter(isAwaited).map((call) => (
        <article key={call.id} class="entry kind-assistant" aria-busy>
          <div class="entry-margin">
            <CallNumber call={call} />
          </div>
          <div class="entry-main">
            <StreamedOutput call={call} />
          </div>
        </article>
      ))}
    </div>
  );
}
