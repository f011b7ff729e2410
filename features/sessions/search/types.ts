/** Which part of a session holds a hit. */
export type HitKind =
  | "name"
  | "recap"
  | "label"
  | "user"
  | "assistant"
  | "thinking"
  | "tool call"
  | "tool result"
  | "shell"
  | "summary"
  | "extension";

/** An entry that holds the phrase. Its three texts, joined, are a snippet on one line. */
export interface SearchHit {
  /** The entry. */
  entryId: string;
  /** Which part of it. */
  kind: HitKind;
  /** The text that leads up to the phrase. */
  before: string;
  /** The phrase as it is written there. */
  match: string;
  /** The text that follows it. */
  after: string;
}

/** A session that holds the phrase. */
export interface SearchResult {
  /** The session's id. */
  id: string;
  /** Its file. */
  file: string;
  /** The name that Pi shows. */
  name?: string;
  /** Of a session without a name: the first thing that the user wrote. */
  firstPrompt?: string;
  /** The project folder. */
  project?: string;
  /** The last prompt or answer, in epoch milliseconds. */
  lastActivity?: number;
  /** The name if it matches, then the first matching entries in file order, on any branch. */
  hits: SearchHit[];
  /** Whether there are more hits than these. */
  hasMore: boolean;
}
