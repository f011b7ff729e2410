import type { FunctionComponent, JSX } from "preact";
import type { CallSummary } from "../../features/trace/types.ts";
import { CacheCard } from "../explain/cache_card.tsx";
import { ChangesTab } from "../explain/changes_tab.tsx";
import { callHref, entryHref, go, tabHref } from "../lib/route.ts";
import { useKeys } from "../lib/use_keys.ts";
import { useSession } from "../session/session_store.ts";
import { Boundary } from "../ui/boundary.tsx";
import { Icon } from "../ui/icon.tsx";
import { IconButton } from "../ui/icon_button.tsx";
import { AttemptsTab } from "./attempts_tab.tsx";
import { CallFacts } from "./call_facts.tsx";
import { KIND_NAMES, SOURCE_NOTES, STATUS_TONES } from "./call_text.ts";
import { ContextTab, PayloadTab } from "./document_tabs.tsx";
import { OutputTab } from "./output_tab.tsx";
import { SummaryTab } from "./summary_tab.tsx";

const TABS: { name: string; title: string; View: FunctionComponent<{ call: CallSummary }> }[] = [
  { name: "summary", title: "Summary", View: SummaryTab },
  { name: "context", title: "Pi Context", View: ContextTab },
  { name: "payload", title: "Provider Payload", View: PayloadTab },
  { name: "changes", title: "Changes", View: ChangesTab },
  { name: "output", title: "Output", View: OutputTab },
  { name: "attempts", title: "Attempts", View: AttemptsTab },
];

/** Everything about one call. */
export function CallDetail({ call, tab, active }: { call: CallSummary; tab?: string; active: boolean }): JSX.Element {
  const { id } = useSession();
  const tabs = TABS.filter(({ name }) =>
    name !== "summary" || call.kind === "compaction" || call.kind === "branch_summary"
  );
  const shown = tabs.find(({ name }) => name === tab) ?? tabs[0];
  const entryId = call.entryId ?? call.parentEntryId;
  const stepTab = (by: number): void =>
    go(callHref(id, call.number, tabs.at((tabs.indexOf(shown) + by) % tabs.length)!.name), { replace: true });
  useKeys(
    { "[": () => stepTab(-1), "]": () => stepTab(1), Enter: () => entryId && go(entryHref(id, entryId)) },
    active,
  );

  return (
    <section class="detail" aria-label={`Call ${call.number}`}>
      <header class="detail-head">
        <h2>Call {call.number}</h2>
        <span class="muted">{KIND_NAMES[call.kind]}{call.turn !== undefined && `, turn ${call.turn}`}</span>
        <span class={`badge ${STATUS_TONES[call.status]}`}>{call.status}</span>
        <span class={`badge${call.source === "captured" ? "" : " warn"}`} title={SOURCE_NOTES[call.source]}>
          {call.source}
        </span>
        {call.inherited && (
          <span class="badge" title="Made in the session that this one was forked from">inherited</span>
        )}
        <span class="spacer" />
        {entryId && (
          <a class="button" href={entryHref(id, entryId)} title="Show in the transcript (Enter)">
            <Icon name="chat" /> In transcript
          </a>
        )}
        <IconButton icon="close" label="Close the detail (Esc)" onClick={() => go(tabHref(id, "calls"))} />
      </header>
      <CallFacts call={call} />
      <CacheCard call={call} />
      <nav class="tabs" aria-label="Parts of the call">
        {tabs.map(({ name, title }) => (
          <a key={name} href={callHref(id, call.number, name)} aria-current={name === shown.name && "page"}>{title}</a>
        ))}
      </nav>
      <div class="detail-body">
        <Boundary key={shown.name}>
          <shown.View call={call} />
        </Boundary>
      </div>
    </section>
  );
}
