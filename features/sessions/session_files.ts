import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { sessionFolders } from "./pi_folders.ts";
import { skipUnreadable } from "./skip_unreadable.ts";

function children(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    return skipUnreadable(error) ?? [];
  }
}

/** The path of every `.jsonl` file in Pi's session folders and their project subfolders. No file is opened. */
export function sessionFiles(folders: readonly string[] = sessionFolders()): string[] {
  const filesIn = (folder: string, descend: boolean): string[] =>
    children(folder).flatMap((child) => {
      const path = join(folder, child.name);
      if (child.name.endsWith(".jsonl")) return path;
      return descend && !child.isFile() && !child.name.startsWith(".") ? filesIn(path, false) : [];
    });
  return [...new Set(folders.flatMap((folder) => filesIn(folder, true)))];
}
