import { readdirSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { sessionFolders } from "./pi_folders.ts";
import { skipUnreadable } from "./skip_unreadable.ts";

/** The path of every `.jsonl` file in Pi's session folders and their project subfolders. No file is opened. */
export function sessionFiles(folders: readonly string[] = sessionFolders()): string[] {
  // By real path, because two settings may name one folder in two ways.
  const listed = new Set<string>();
  function filesIn(folder: string, descend: boolean): string[] {
    try {
      const real = realpathSync(folder);
      const isNew = !listed.has(real);
      listed.add(real);
      return readdirSync(folder, { withFileTypes: true }).flatMap((child) => {
        const path = join(folder, child.name);
        if (child.name.endsWith(".jsonl")) return isNew ? path : [];
        return descend && !child.isFile() && !child.name.startsWith(".") ? filesIn(path, false) : [];
      });
    } catch (error) {
      return skipUnreadable(error) ?? [];
    }
  }
  return folders.flatMap((folder) => filesIn(folder, true));
}

/** The id in a session file's name. Pi names a file TIME_ID.jsonl, and the time holds no underscore. */
export function idInFileName(path: string): string {
  return basename(path, ".jsonl").replace(/^\d{4}-[^_]*_/, "");
}
