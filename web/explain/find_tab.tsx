import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { formatCount } from "../../features/_shared/format_figures.ts";
import { callsLabel, eventLabel, phraseSummary, placeLabel } from "../../features/trace/explain/labels.ts";
import type { PhraseEvent } from "../../features/trace/explain/types.ts";
import { entryHref, go, route, tabHref } from "../lib/route.ts";
import { useSession } from "../session/session_store.ts";
import { useAnswer } from "../session/use_answer.ts";
import { Empty } from "../ui/empty.tsx";
import { Pending } from "../ui/pending.tsx";
import { CallLink } from "./call_link.tsx";
import { Limits } from "./limits.tsx";
import { PresenceStrip } from "./presence_strip.tsx";
import { useSettledCount } from "./use_settled_count.ts";

const TYPING_PAUSE_MS = 150;
const PAGE = 50;

function Event({ event }: { event: PhraseEvent }): JSX.Element {
  const { type, call, sighting, explanation, entryId } = event;
  const { id } = useSession();
  return (
    <li class={type}>
      <h3>
        <CallLink number={call} tab="changes" /> {eventLabel(event)}
      </h3>
      {explanation && <p>{explanation} {entryId && <a href={entryHref(id, entryId)}>Show in the transcript</a>}</p>}
      <p class="muted">{type === "left" ? "It was in" : "In"} {placeLabel(sighting)}:</p>
      <p class="explain-quote">
        {sighting.before}
        <mark>{sighting.match}</mark>
        {sighting.after}
      </p>
    </li>
  );
}

function Result({ phrase }: { phrase: string }): JSX.Element {
  const { data: found, error } = useAnswer("find", { q: phrase }, [useSettledCount()]);
  const [count, setCount] = useState(PAGE);
  if (error || !found) return <Pending error={error} />;
  const { presentIn, events } = found;
  return (
    <>
      <p class="explain-verdict" role="status">
        <strong>{phraseSummary(found)}</strong>
        {presentIn.length > 0 && <span class="muted">{callsLabel(presentIn)}</span>}
      </p>
      {found.callCount > 0 && <PresenceStrip found={found} />}
      <ol class="explain-events">{events.slice(0, count).map((event) => <Event key={event.call} event={event} />)}</ol>
      {events.length > count && (
        <button
          type="button"
          class="button explain-rest"
          onClick={() => setCount(count + PAGE)}
        >
          {formatCount(events.length - count)} more
        </button>
      )}
      <Limits limits={found.limits} />
    </>
  );
}

/** When did the model stop seeing this? */
export function FindTab(): JSX.Element {
  const { id } = useSession();
  const phrase = route.value.query.q ?? "";
  const [typed, setTyped] = useState(phrase);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!phrase) input.current!.focus();
  }, []);
  useEffect(() => {
    // While the reader types, the address trails the box.
    if (document.activeElement !== input.current) setTyped(phrase);
  }, [phrase]);
  useEffect(() => {
    if (typed === phrase) return;
    const timer = setTimeout(() => go(tabHref(id, "find", { q: typed }), { replace: true }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <div class="explain explain-page">
      <input
        ref={input}
        class="field explain-search"
        type="search"
        data-filter
        aria-label="Phrase to follow across the calls"
        placeholder="A phrase, such as an instruction that the model seems to have forgotten"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      {phrase.trim() ? <Result phrase={phrase} /> : (
        <Empty title="When did the model stop seeing this?">
          Type a phrase to see which calls sent it, where it entered the context and why it left.
        </Empty>
      )}
    </div>
  );
}
