import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { entriesFromEnd } from "../../sessions/entries_from_end.ts";
import { createFileSource } from "../../sessions/file_source.ts";
import { encodeMemo, type Memo, MEMO_TYPE, memoIn } from "../pi/memo.ts";
import { endsLine } from "../pi/read_tail.ts";
import { log } from "../titles_log.ts";

/** What the live sync is given of the Pi that it runs in. `pi` and `ctx` throw once `signal` has fired. */
export interface OpenSession {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  signal: AbortSignal;
}

/**
 * Pi appends to the leaf that it has in memory, and resumes from the file's last entry. So when another Pi has added
 * messages, or `/tree` has moved the leaf, an entry of ours would hide messages from the next resume.
 */
function isAtEndOfFile({ sessionManager }: ExtensionContext): boolean {
  const file = sessionManager.getSessionFile()!;
  const source = createFileSource(file);
  if (source.size() === 0 || !endsLine(source)) return false;
  for (const entry of entriesFromEnd(file)) {
    if (entry.id === sessionManager.getLeafId() || entry.type === "session") return true;
    if (entry.type !== "session_info" && !memoIn(entry)) return false;
  }
  return false;
}

/** Saves a memo in the session, where that is safe. Returns whether it did. */
export function remember({ pi, ctx }: OpenSession, memo: Memo): boolean {
  if (!isAtEndOfFile(ctx)) return false;
  pi.appendEntry(MEMO_TYPE, encodeMemo(memo));
  return true;
}

/** Why the open session cannot take an entry now. */
export const NOT_AT_END =
  "this Pi is not at the end of the session file. Send a message or reopen the session, then try again";

/** Names the open session through Pi, as a name that follows Claudian's title. */
export function setSyncedName(session: OpenSession, name: string): void {
  // The memo goes first, so that every fork that inherits the name inherits it too.
  if (!remember(session, { event: "pulled", name, title: name })) {
    throw new Error(`Cannot name the session: ${NOT_AT_END}`);
  }
  session.pi.setSessionName(name);
  log(`named the session ${JSON.stringify(name)}`);
}
