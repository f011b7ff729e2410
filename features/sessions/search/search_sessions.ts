import { createPacer } from "../../_shared/pacer.ts";
import { mayMatch } from "../matching_lines.ts";
import { createSessionCatalog, type SessionScope } from "../session_catalog.ts";
import { skipUnreadable } from "../skip_unreadable.ts";
import { phrasePatterns } from "./phrase_patterns.ts";
import { searchFile } from "./search_file.ts";
import type { SearchResult } from "./types.ts";

/** How many hits a session shows, unless more are asked for. */
export const DEFAULT_HITS_PER_SESSION = 5;

/** What {@linkcode searchSessions} takes besides the phrase. */
export interface SearchOptions extends SessionScope {
  /** Searches just these session files, in this order. */
  files?: readonly string[];
  /** The most hits to give for one session: 5 by default, `Infinity` for all. */
  hitsPerSession?: number;
  /** Ends the search, which then throws the signal's reason. */
  signal?: AbortSignal;
}

/**
 * Searches the names, recaps and messages of all sessions for a phrase, ignoring case and the kind of white space.
 * Gives each session as it is found, in the order of {@linkcode listSessions}, and lets other work run meanwhile.
 * Needs read permission for Pi's folders, the `PI_CODING_AGENT_*` variables and the home folder's name.
 *
 * @example
 * ```ts
 * import { searchSessions } from "@pi-logbook/pi-logbook/sessions";
 *
 * for await (const { id, hits } of searchSessions("rate limiter")) {
 *   for (const hit of hits) console.log(id, hit.entryId, hit.before + hit.match + hit.after);
 * }
 * ```
 */
export async function* searchSessions(phrase: string, options: SearchOptions = {}): AsyncGenerator<SearchResult, void> {
  const { hitsPerSession = DEFAULT_HITS_PER_SESSION, signal } = options;
  if (!(hitsPerSession >= 1)) throw new Error(`Cannot give ${hitsPerSession} hits per session: the least is 1`);
  const patterns = phrasePatterns(phrase);
  const pace = createPacer(signal);
  // Ruling a small file out costs less than finding its place in the order.
  const isWanted = (file: string): boolean => mayMatch(file, patterns.inJson);
  for (const file of options.files ?? await createSessionCatalog(options).files(signal, isWanted)) {
    const result = await searchFile(file, patterns, hitsPerSession, pace).catch(skipUnreadable);
    signal?.throwIfAborted();
    if (result) yield result;
  }
}
