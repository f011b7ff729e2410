import { entriesFromEnd } from "../../sessions/entries_from_end.ts";
import { TITLES_ENTRY_TYPE } from "../../sessions/file_end.ts";
import { lastEntry } from "../../sessions/last_entry.ts";
import type { Situation } from "../decide.ts";
import { isSameText } from "../title_text.ts";
import { memoIn } from "./memo.ts";

/** Pi's side of a {@linkcode Situation}. */
export type NameState = Pick<Situation, "name" | "nameIsSynced" | "history">;

/** The field that marks a `session_info` entry as the batch's. Pi's API cannot set it, so the live sync uses a memo. */
export const SYNC_MARK = { syncedFrom: "claudian" } as const;

/** The name in a `session_info` entry, as Pi reads it. */
export function nameIn(entry: Record<string, unknown> | undefined): string {
  return typeof entry?.name === "string" ? entry.name.trim() : "";
}

/** Reads a session's name and, where it differs from `title`, who set it and what became of that pair. */
export function readNameState(sessionFile: string, title: string): NameState {
  const nameEntry = lastEntry(sessionFile, "session_info");
  const name = nameIn(nameEntry);
  const state: NameState = { name, nameIsSynced: nameEntry?.syncedFrom === SYNC_MARK.syncedFrom };
  if (!nameEntry || name === "" || isSameText(name, title)) return state;

  let nameWasPushed = false;
  let isOlderThanName = false;
  for (const entry of entriesFromEnd(sessionFile, `"${TITLES_ENTRY_TYPE}"`)) {
    const memo = memoIn(entry);
    if (!memo) continue;
    if (memo.event === "pulled") {
      if (memo.name !== name) break;
      state.nameIsSynced ||= entry.id === nameEntry.parentId;
      isOlderThanName = true;
    } else if (memo.event === "pushed") {
      // After several writes in a row, Claudian reverts to the title from before the first.
      nameWasPushed ||= memo.name === name;
      if (nameWasPushed && isSameText(memo.title, title)) state.history ??= "pushed";
    } else if (!isOlderThanName && memo.name === name && isSameText(memo.title, title)) state.history ??= memo.event;
  }
  return state;
}
