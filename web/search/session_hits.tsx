import type { JSX } from "preact";
import { lastPathPart } from "../../features/_shared/last_path_part.ts";
import type { SearchRow } from "../../features/trace/server/search_route.ts";
import { formatAgo, formatMoment } from "../lib/format.ts";
import { entryHref, sessionHref } from "../lib/route.ts";
import { Pending } from "../ui/pending.tsx";
import { useSearch } from "./use_search.ts";

interface Props {
  row: SearchRow;
  phrase: string;
  expanded: boolean;
  onExpand(): void;
}

/** A session that holds the phrase, with a link to each entry that does. */
export function SessionHits({ row, phrase, expanded, onExpand }: Props): JSX.Element {
  const deeper = useSearch(expanded ? phrase : undefined, row.key);
  const { hits, hasMore } = deeper.rows[0] ?? row;
  return (
    <section class="search-session">
      <a class="search-title" href={sessionHref(row.key)}>
        <strong>{row.name ?? row.firstPrompt ?? row.id}</strong>
        <span title={row.project}>{lastPathPart(row.project ?? "")}</span>
        <span title={formatMoment(row.lastActivity)}>{row.lastActivity && formatAgo(row.lastActivity)}</span>
      </a>
      {hits.map(({ entryId, kind, before, match, after }, index) => (
        <a key={index} class="search-hit" href={entryHref(row.key, entryId)}>
          <span class="search-kind">{kind}</span>
          <span class="search-snippet">
            {before}
            <mark>{match}</mark>
            {after}
          </span>
        </a>
      ))}
      {hasMore && !expanded && <button type="button" class="search-more" onClick={onExpand}>Show more</button>}
      {expanded && !deeper.end && <Pending error={deeper.error} />}
      {hasMore && deeper.end && <p class="search-more">These are the first {hits.length}. Type more to narrow them.</p>}
    </section>
  );
}
