import { existsSync } from "node:fs";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { endsWithEntry } from "../../sessions/file_end.ts";

/** Why nothing is saved while {@linkcode isBehind}. */
export const BEHIND = "another Pi has added to this session; reopen it here";

/** Whether another Pi has written to the session since this one did. An entry of ours would then hide its messages. */
export function isBehind({ sessionManager }: ExtensionContext): boolean {
  const file = sessionManager.getSessionFile();
  if (file === undefined || !existsSync(file)) return false;
  return !endsWithEntry(file, (id) => sessionManager.getEntry(id) !== undefined);
}
