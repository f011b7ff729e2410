import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { formatCounted } from "../../features/_shared/format_figures.ts";
import { VirtualList } from "../ui/virtual_list.tsx";
import { SessionHits } from "./session_hits.tsx";
import { type Search, useSearch } from "./use_search.ts";

function progress({ rows, end, error }: Search): string {
  const sessions = formatCounted(rows.length, "session");
  if (error) return error;
  if (end === "cut") return `the first ${sessions}; type more to narrow them`;
  if (end) return rows.length > 0 ? sessions : "no session holds this phrase";
  return rows.length > 0 ? `${sessions} so far…` : "searching…";
}

/** The sessions whose text holds the home page's query, shown as they are found. */
export function SessionSearch({ query }: { query: string }): JSX.Element | null {
  const phrase = query.trim();
  const search = useSearch(phrase);
  const expanded = useMemo(() => new Set<string>(), [phrase]);
  const [, redraw] = useState({});
  if (!phrase) return null;
  return (
    <div class={`search ${search.rows.length > 0 ? "found" : ""}`}>
      <h2 class="home-group">
        In the text · <span role="status" class={search.error && "search-failed"}>{progress(search)}</span>
      </h2>
      {search.rows.length > 0 && (
        <VirtualList
          key={phrase}
          label="Search results"
          count={search.rows.length}
          rowHeight={100}
          renderRow={(index) => {
            const row = search.rows[index];
            const onExpand = (): void => redraw({ expanded: expanded.add(row.key) });
            return <SessionHits row={row} phrase={phrase} expanded={expanded.has(row.key)} onExpand={onExpand} />;
          }}
        />
      )}
    </div>
  );
}
