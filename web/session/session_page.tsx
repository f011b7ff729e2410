import type { FunctionComponent, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { CallsTab } from "../calls/calls_tab.tsx";
import { FindTab } from "../explain/find_tab.tsx";
import { OverviewTab } from "../explain/overview_tab.tsx";
import { go, homeHref, type Route, route, tabHref } from "../lib/route.ts";
import { useTransport } from "../lib/transport.ts";
import { useKeys } from "../lib/use_keys.ts";
import { forgetAll } from "../lib/use_remembered.ts";
import { TranscriptTab } from "../transcript/transcript_tab.tsx";
import { Boundary } from "../ui/boundary.tsx";
import { Empty } from "../ui/empty.tsx";
import { Pending } from "../ui/pending.tsx";
import { SessionBar } from "./session_bar.tsx";
import { SessionNotices } from "./session_notices.tsx";
import { createSessionStore, SessionContext } from "./session_store.ts";
import type { TabProps } from "./tab_props.ts";

interface Tab {
  name: string;
  title: string;
  key: string;
  View: FunctionComponent<TabProps>;
  /** Whether it stays drawn behind the others, to keep its place. */
  stays?: true;
}

const TABS: Tab[] = [
  { name: "transcript", title: "Transcript", key: "t", View: TranscriptTab, stays: true },
  { name: "calls", title: "Calls", key: "c", View: CallsTab, stays: true },
  { name: "overview", title: "Overview", key: "o", View: OverviewTab },
  { name: "find", title: "Find", key: "f", View: FindTab },
];

/** One session, with its tabs. */
export function SessionPage({ id }: { id: string }): JSX.Element {
  const transport = useTransport();
  const session = useMemo(() => createSessionStore(id, transport), [id]);
  useLayoutEffect(session.connect, [session]);
  useLayoutEffect(() => forgetAll, [session]);

  const shown = TABS.find(({ name }) => name === route.value.tab) ?? TABS[0];
  const visits = useRef(new Map<Tab, { at: Route; href: string }>()).current;
  const href = route.value.hash || tabHref(id, shown.name);
  // Coming back to a tab as it was left is no new request to scroll.
  const isReturn = useMemo(() => visits.get(shown)?.href === href, [route.value]);
  if (!isReturn) visits.set(shown, { at: route.value, href });
  const hrefOf = (tab: Tab): string => visits.get(tab)?.href ?? tabHref(id, tab.name);
  useKeys(Object.fromEntries(TABS.map((tab) => [tab.key, () => go(hrefOf(tab))])));

  const isLoaded = session.info.value !== undefined;
  return (
    <SessionContext.Provider value={session}>
      <SessionBar>
        {TABS.map((tab) => (
          <a
            key={tab.name}
            href={hrefOf(tab)}
            aria-current={tab === shown && "page"}
            title={`${tab.title} (${tab.key})`}
          >
            {tab.title}
          </a>
        ))}
      </SessionBar>
      {isLoaded && <SessionNotices />}
      <main class="panes">
        {!isLoaded && (session.failure.value
          ? (
            <Empty title="Cannot open this session">
              {session.failure.value}
              <br />
              <a href={homeHref()}>See all sessions</a>
            </Empty>
          )
          : <Pending />)}
        {isLoaded &&
          TABS.filter((tab) => tab === shown || (tab.stays && visits.has(tab))).map((tab) => (
            <section key={tab.name} class={`pane pane-${tab.name}`} aria-label={tab.title} inert={tab !== shown}>
              <Boundary>
                <tab.View at={visits.get(tab)!.at} active={tab === shown} />
              </Boundary>
            </section>
          ))}
      </main>
    </SessionContext.Provider>
  );
}
