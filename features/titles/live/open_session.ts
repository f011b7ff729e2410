import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { endsWithEntry, TITLES_ENTRY_TYPE } from "../../sessions/file_end.ts";
import { encodeMemo, type Memo } from "../pi/memo.ts";
import { log } from "../titles_log.ts";

/** What the live sync is given of the Pi that it runs in. `pi` and `ctx` throw once `signal` has fired. */
export interface OpenSession {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  signal: AbortSignal;
}

/** Saves a memo, unless another Pi has added to the session or `/tree` has moved the leaf. Returns whether it did. */
export function remember({ pi, ctx }: OpenSession, memo: Memo): boolean {
  const { sessionManager } = ctx;
  if (!endsWithEntry(sessionManager.getSessionFile()!, (id) => id === sessionManager.getLeafId())) return false;
  pi.appendEntry(TITLES_ENTRY_TYPE, encodeMemo(memo));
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
