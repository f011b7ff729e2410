import type { JSX } from "preact";
import type { CallSummary } from "../../features/trace/types.ts";
import { useSession } from "../session/session_store.ts";
import { Code } from "../ui/code.tsx";
import { Markdown } from "../ui/markdown.tsx";

const SHOWN_ARGUMENTS = 1000;
const DOING: Record<string, string> = { compaction: "Compacting", branch_summary: "Summarising the branch" };

/** What a running call has produced so far. */
export function StreamedOutput({ call }: { call: CallSummary }): JSX.Element {
  const session = useSession();
  const blocks = session.streams.value.get(call.id) ?? [];
  const doing = DOING[call.kind] ?? (blocks.length > 0 || !session.info.value!.live ? "Answering" : "Waiting");
  return (
    <div class="message">
      {blocks.map(({ index, block, toolName, text }) =>
        block === "toolCall"
          ? (
            <div key={index} class="fold panel tool">
              <div class="fold-title">
                <b>{toolName}</b>
              </div>
              <div class="fold-body">
                <Code text={text.slice(-SHOWN_ARGUMENTS)} />
              </div>
            </div>
          )
          : (
            <div key={index} class={block === "thinking" ? "thinking-text" : undefined}>
              <Markdown text={text} />
            </div>
          )
      )}
      <p class="working">{doing} · {call.model}</p>
    </div>
  );
}
