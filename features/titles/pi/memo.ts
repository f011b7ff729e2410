import { TITLES_ENTRY_TYPE } from "../../sessions/file_end.ts";
import type { PairHistory } from "../decide.ts";

/** What happened to a pair of name and title. `pulled` comes right before the name that it made. */
export interface Memo {
  event: PairHistory | "pulled";
  name: string;
  title: string;
}

const EVENTS: readonly unknown[] = ["kept", "told", "pushed", "pulled"] satisfies Memo["event"][];

/** A memo as an entry's `data`. It is a string because Claudian takes an entry with an object there for a message. */
export function encodeMemo(memo: Memo): string {
  return JSON.stringify(memo);
}

/** The memo in a session entry, if it holds one. */
export function memoIn(entry: Record<string, unknown>): Memo | undefined {
  if (entry.type !== "custom" || entry.customType !== TITLES_ENTRY_TYPE) return undefined;
  try {
    const { event, name, title } = JSON.parse(entry.data as string);
    const isWhole = EVENTS.includes(event) && typeof name === "string" && typeof title === "string";
    return isWhole ? { event, name, title } : undefined;
  } catch {
    return undefined;
  }
}
