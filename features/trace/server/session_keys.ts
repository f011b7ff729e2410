import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readHeader } from "../../sessions/read_header.ts";

/** Maps session files to the keys that addresses use. A request never names a path, so it reaches only these files. */
export interface SessionKeys {
  /** The session's id; for a copy of a file that already has that key, the id and a mark of its path. */
  keyOf(file: string, id: string): string;
  /** Gives the plain id to this file, which may lie anywhere and need not exist yet. */
  claim(file: string, id: string): void;
  fileOf(key: string): string | undefined;
}

const copyKey = (file: string, id: string): string =>
  `${id}~${createHash("sha256").update(file).digest("hex").slice(0, 8)}`;

function fits(file: string, key: string): boolean {
  try {
    const { id } = readHeader(file);
    return id === key || (key.startsWith(`${id}~`) && copyKey(file, id) === key);
  } catch {
    return false;
  }
}

/** Creates {@linkcode SessionKeys} that look for an unknown key among `listFiles()`. */
export function createSessionKeys(listFiles: () => string[]): SessionKeys {
  const files = new Map<string, string>();
  return {
    keyOf(file, id) {
      const key = (files.get(id) ?? file) === file ? id : copyKey(file, id);
      files.set(key, file);
      return key;
    },
    claim: (file, id) => void files.set(id, file),
    fileOf(key) {
      const known = files.get(key);
      if (known && existsSync(known)) return known;
      const listed = listFiles();
      // Pi ends a file's name with its id, so usually only one file is opened.
      const found = [...listed.filter((file) => file.endsWith(`_${key}.jsonl`)), ...listed].find((f) => fits(f, key));
      if (found) files.set(key, found);
      return found;
    },
  };
}
