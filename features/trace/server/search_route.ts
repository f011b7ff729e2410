import type { Handler } from "hono";
import { searchSessions } from "../../sessions/search/search_sessions.ts";
import type { SearchResult } from "../../sessions/search/types.ts";
import { checkPhrase } from "./route_query.ts";
import type { SessionRegistry } from "./session_registry.ts";

const MAX_SESSIONS = 300;
const MAX_HITS = 500;

/** A session that holds the phrase, under the key that the page's addresses use. */
export type SearchRow = Omit<SearchResult, "file"> & { key: string };

/** One line of the answer. The last says how the search ended, so that a lost connection is not taken for its end. */
export type SearchLine = { row: SearchRow } | { end: "complete" | "cut" };

/** Searches all sessions for `q`, or with `session` just that one, in depth. Answers in JSONL, as results are found. */
export function searchRoute(sessions: SessionRegistry): Handler {
  return ({ req, body }) => {
    const { q = "", session } = req.query();
    checkPhrase(q);
    const cancelled = new AbortController();
    const signal = AbortSignal.any([cancelled.signal, req.raw.signal]);

    async function* lines(): AsyncGenerator<SearchLine> {
      const files = session === undefined
        ? await sessions.catalog.files(signal)
        : [sessions.fileOf(session) ?? []].flat();
      const hitsPerSession = session === undefined ? 3 : MAX_HITS;
      let count = 0;
      for await (const { file, ...result } of searchSessions(q, { files, hitsPerSession, signal })) {
        if (++count > MAX_SESSIONS) return yield { end: "cut" };
        yield { row: { ...result, key: sessions.keyOf(file, result.id) } };
      }
      yield { end: "complete" };
    }

    const source = lines();
    const stream = new ReadableStream<Uint8Array>({
      async pull(controller) {
        const { done, value } = await source.next().catch((error) => {
          if (!signal.aborted) throw error;
          return { done: true, value: undefined };
        });
        if (!done) controller.enqueue(new TextEncoder().encode(`${JSON.stringify(value)}\n`));
        else if (!cancelled.signal.aborted) controller.close();
      },
      cancel: () => cancelled.abort(),
    });
    return body(stream, 200, { "Content-Type": "application/jsonl" });
  };
}
