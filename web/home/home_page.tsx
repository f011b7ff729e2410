import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { errorMessage } from "../../features/_shared/error_message.ts";
import { formatCounted } from "../../features/_shared/format_figures.ts";
import type { SessionList, SessionRow } from "../../features/trace/server/session_list.ts";
import { keepPolling } from "../lib/keep_polling.ts";
import { go, homeHref, route, sessionHref } from "../lib/route.ts";
import { fetchJson } from "../lib/server_transport.ts";
import { stepFrom } from "../lib/step_from.ts";
import { useKeys } from "../lib/use_keys.ts";
import { SessionSearch } from "../search/session_search.tsx";
import { Empty } from "../ui/empty.tsx";
import { FilterField } from "../ui/filter_field.tsx";
import { Notice } from "../ui/notice.tsx";
import { Pending } from "../ui/pending.tsx";
import { TopBar } from "../ui/top_bar.tsx";
import { VirtualList } from "../ui/virtual_list.tsx";
import { SessionLink } from "./session_link.tsx";

const FIRST_ROWS = 24;
const POLL_MS = 1500;

// Kept outside the page, so that Back finds the list as it was left.
const list = signal<(SessionList & { rows: SessionRow[] }) | undefined>(undefined);
const limit = signal(FIRST_ROWS);
const selectedKey = signal<string | undefined>(undefined);

/** Keeps `list` up to date, and gives the reason when it cannot. */
function useListUpdates(q: string): string | undefined {
  const [failure, setFailure] = useState<string>();
  useLayoutEffect(() =>
    keepPolling(async (abort) => {
      const query = { q, limit: String(limit.value), version: list.value?.version };
      const fresh = await fetchJson("sessions", query, abort) as SessionList;
      list.value = { ...fresh, rows: fresh.rows ?? list.value!.rows };
      setFailure(undefined);
    }, { pauseMs: POLL_MS, onError: (error) => setFailure(errorMessage(error)) }), [q, limit.value]);
  return failure;
}

/** Asks for more rows when it comes into view. */
function MoreRows({ shown }: { shown: number }): JSX.Element {
  useEffect(() => void (limit.value = shown + Math.min(shown * 2, 500)), [shown]);
  return <Pending />;
}

/** All of Pi's sessions. */
export function HomePage(): JSX.Element {
  const q = route.value.query.q ?? "";
  const failure = useListUpdates(q);
  useEffect(() => void (document.title = "Sessions · pi-logbook"), []);
  const { rows = [], more, total, folders } = list.value ?? {};
  const selected = rows.findIndex(({ key }) => key === selectedKey.value);
  const step = (by: number): void => void (selectedKey.value = stepFrom(rows, selected, by)?.key);
  useKeys({
    j: () => step(1),
    k: () => step(-1),
    g: () => step(-Infinity),
    G: () => step(Infinity),
    Enter: () => rows.length > 0 && go(sessionHref(rows[Math.max(0, selected)].key)),
  });

  function filter(text: string): void {
    limit.value = FIRST_ROWS;
    go(homeHref({ q: text }), { replace: true });
  }

  return (
    <>
      <TopBar>
        <div class="session-title" />
      </TopBar>
      {failure && list.value && <Notice tone="bad">Connection lost; trying again. {failure}</Notice>}
      <main class="home" data-filtered>
        <header class="home-head">
          <h1>Sessions</h1>
          <span class="muted">{total !== undefined && formatCounted(total, "session")}</span>
          <FilterField label="Search names, recaps, projects and messages" value={q} onChange={filter} />
        </header>
        {!list.value && (failure ? <Empty title="Cannot list the sessions">{failure}</Empty> : <Pending />)}
        {list.value && rows.length === 0 &&
          (q
            ? <p class="pending">No session has that in its name, recap or project.</p>
            : (
              <Empty title="No sessions yet">
                Send Pi a message and its session appears here. Looked in {folders!.join(", ")}.
              </Empty>
            ))}
        {rows.length > 0 && (
          <VirtualList
            label="Sessions"
            class="home-list"
            focused
            count={rows.length + (more ? 1 : 0)}
            rowHeight={58}
            reveal={{ index: selected, key: selectedKey.value }}
            onStep={step}
            renderRow={(index) =>
              index === rows.length ? <MoreRows shown={index} /> : (
                <>
                  {rows[index].isThisProject !== rows[index - 1]?.isThisProject && (
                    <h2 class="home-group">
                      {rows[index].isThisProject ? "This project" : index > 0 ? "Other projects" : "All projects"}
                    </h2>
                  )}
                  <SessionLink
                    row={rows[index]}
                    selected={index === selected}
                    onOpen={(key) => selectedKey.value = key}
                  />
                </>
              )}
          />
        )}
        <SessionSearch query={q} />
      </main>
    </>
  );
}
