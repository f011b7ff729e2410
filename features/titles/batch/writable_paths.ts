import { sep } from "node:path";
import { metaFolder } from "../claudian/find_vault.ts";
import { realPath } from "../claudian/match_session.ts";
import { listCopies } from "../claudian/meta_copies.ts";
import { readConversation } from "../claudian/read_conversation.ts";
import { vaultSessionFolders } from "./session_locator.ts";

/** All that a sync may write: the metas, Pi's session folders, and the session files that metas name inside the vault. */
export function writablePaths(vault: string): string[] {
  const folders = [metaFolder(vault), ...vaultSessionFolders(vault)];
  const isIn = (folder: string, path: string): boolean => path.startsWith(folder + sep);
  const named = listCopies(vault, () => {}).flatMap((copies) => {
    try {
      return readConversation(vault, copies)?.sessionFiles ?? [];
    } catch {
      // The plan reports it.
      return [];
    }
  });
  const elsewhere = named.filter((file) => !folders.some((folder) => isIn(folder, file))).map(realPath);
  return [...folders, ...elsewhere.filter((file) => isIn(vault, file) && file.endsWith(".jsonl"))];
}
