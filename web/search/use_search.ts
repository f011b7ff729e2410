import { useEffect, useState } from "preact/hooks";
import { errorMessage } from "../../features/_shared/error_message.ts";
import type { SearchRow } from "../../features/trace/server/search_route.ts";
import { readSearch } from "./read_search.ts";

const TYPING_PAUSE_MS = 150;

/** A search, as far as it has come. */
export interface Search {
  rows: SearchRow[];
  end?: "complete" | "cut";
  error?: string;
}

/** Searches all sessions, or just one, for a phrase. A new phrase cancels the search for the last; none starts none. */
export function useSearch(phrase: string | undefined, session?: string): Search {
  const [search, setSearch] = useState<Search & { phrase?: string }>({ rows: [] });
  useEffect(() => {
    if (!phrase) return;
    const stop = new AbortController();
    let found: Search = { rows: [] };
    const show = (change: Partial<Search>): void => {
      found = { ...found, ...change };
      if (!stop.signal.aborted) setSearch({ ...found, phrase });
    };
    const timer = setTimeout(() => {
      readSearch({ q: phrase, session }, stop.signal, (lines) =>
        show({
          rows: [...found.rows, ...lines.flatMap((line) => "row" in line ? line.row : [])],
          end: lines.find((line) => "end" in line)?.end,
        })).catch((error) => show({ error: errorMessage(error) }));
    }, session === undefined ? TYPING_PAUSE_MS : 0);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [phrase, session]);
  return search.phrase === phrase ? search : { rows: [] };
}
