/**
 * Where a conversation stands.
 *
 * - `to-pi`: the title becomes Pi's name.
 * - `to-claudian`: Pi's name becomes the title.
 * - `in-sync`: they are the same.
 * - `kept`: they differ, and the user chose to keep both.
 * - `conflict`: they differ, and only the user can choose.
 * - `waiting`: there is no title or no session yet.
 * - `missing`: the session file is not on this machine.
 * - `skipped`: a write would not be safe.
 * - `failed`: a file could not be read or written.
 */
export type TitleSyncStatus =
  | "to-pi"
  | "to-claudian"
  | "in-sync"
  | "kept"
  | "conflict"
  | "waiting"
  | "missing"
  | "skipped"
  | "failed";

/** One Claudian conversation that runs on Pi, or one file that could not be read. */
export interface TitleSyncItem {
  /** What is to be done in a plan, and what was done in a result. */
  status: TitleSyncStatus;
  /** The conversation's `.meta.json` file, or the folder that could not be listed. */
  metaFile: string;
  /** Claudian's title before the sync; empty for none. */
  title: string;
  /** Pi's name before the sync; empty for none. */
  name: string;
  /** The session, once it has been found: its id, its file's real path, and the file's size when it was read. */
  session?: { id: string; file: string; bytes: number };
  /** Why it is `missing`, `skipped` or `failed`. */
  reason?: string;
}

/** What a sync would do to a vault or, once applied, what it did. It is plain JSON. */
export interface TitleSyncPlan {
  /** The vault's real path. */
  vault: string;
  /** One item for each conversation. */
  items: TitleSyncItem[];
}

/** Options of planning and of applying. */
export interface TitleSyncOptions {
  /** Hears after each conversation how many are done. */
  onProgress?(done: number, total: number): void;
  /** Stops the work between two conversations; the call then rejects. */
  signal?: AbortSignal;
}

/** Options of applying a plan. */
export interface ApplyTitleSyncOptions extends TitleSyncOptions {
  /** The session that the caller has open in Pi. It is named by `setName`, and its file is left to Pi. */
  openSession?: { file: string; setName(name: string): void };
}
