import type { JSX } from "preact";
import { entryMessages } from "../../features/sessions/context_at.ts";
import { messageText, toolCalls } from "../../features/sessions/message_text.ts";
import { formatClock, formatMoment } from "../lib/format.ts";
import { jsonText } from "../lib/json_text.ts";
import { entryHref } from "../lib/route.ts";
import { useRemembered } from "../lib/use_remembered.ts";
import { Shortened } from "../message/shortened.tsx";
import { useSession } from "../session/session_store.ts";
import { Code } from "../ui/code.tsx";
import { CopyButton } from "../ui/copy_button.tsx";
import { Icon } from "../ui/icon.tsx";
import { IconButton } from "../ui/icon_button.tsx";
import { CallFigures } from "./call_figures.tsx";
import { CallNumber } from "./call_number.tsx";
import { EntryBody } from "./entry_body.tsx";
import type { TranscriptRow } from "./transcript_rows.ts";

/** One entry of the transcript, with its call's number in the margin. `selectedId` may name one of its results. */
export function EntryRow({ row, selectedId }: { row: TranscriptRow; selectedId?: string }): JSX.Element {
  const session = useSession();
  const { node, results } = row;
  const body = session.bodies.get(node.id);
  const call = session.callByEntry.value.get(node.id);
  const labels = [node, ...results].flatMap(({ id }) => session.labels.value.get(id) ?? []);
  const [showsJson, setShowsJson] = useRemembered(`json ${node.id}`, false);
  // The calls come after the entries. Keeping the line free stops the text from jumping then.
  const awaitsFigures = !session.callsLoaded.value && body?.value.message?.role === "assistant" &&
    toolCalls(body.value.message).length === 0;

  async function wholeText(): Promise<string> {
    const entry = await session.bodies.whole(node.id);
    const message = entryMessages(entry).at(-1);
    return (!showsJson && message && messageText(message)) || jsonText(entry);
  }

  return (
    <article class={`entry kind-${node.kind}`} aria-current={selectedId !== undefined} data-entry={node.id}>
      <div class="entry-margin">
        {call && <CallNumber call={call} />}
        {node.kind === "user" && <time>{formatClock(body?.value.timestamp)}</time>}
      </div>
      <div class="entry-main">
        {labels.map((label) => <span key={label} class="badge warn entry-label">{label}</span>)}
        {!body && <p class="entry-placeholder">{node.title} {node.text}</p>}
        {body && !showsJson && (
          <Shortened
            clipped={body.clipped}
            load={() => session.bodies.whole(node.id)}
            quiet={node.kind === "system" || node.kind === "shell"}
          >
            <EntryBody entry={body.value} row={row} selectedId={selectedId} />
          </Shortened>
        )}
        {showsJson && [node, ...results].map(({ id }) => {
          const shown = session.bodies.get(id);
          return shown && (
            <Shortened key={id} clipped={shown.clipped} load={() => session.bodies.whole(id)}>
              <Code text={jsonText(shown.value)} language="json" />
            </Shortened>
          );
        })}
        {body && call && <CallFigures call={call} />}
        {awaitsFigures && <footer class="entry-figures">&nbsp;</footer>}
      </div>
      <div class="entry-actions">
        <time>{formatMoment(body?.value.timestamp)}</time>
        <IconButton icon="braces" label="Show as JSON" pressed={showsJson} onClick={() => setShowsJson(!showsJson)} />
        <CopyButton text={wholeText} />
        <a
          class="icon-button"
          href={entryHref(session.id, node.id)}
          title="Link to this entry"
          aria-label="Link to this entry"
        >
          <Icon name="link" />
        </a>
      </div>
    </article>
  );
}
