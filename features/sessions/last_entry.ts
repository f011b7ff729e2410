import { entriesFromEnd } from "./entries_from_end.ts";

/**
 * The last entry of a session file, or its last entry of one `type`, found without parsing the other lines.
 * The entry is as the file has it, so format 1 gives no `id`. Throws when the file cannot be read.
 */
export function lastEntry(path: string, type?: string): Record<string, unknown> | undefined {
  for (const entry of entriesFromEnd(path, type && `"${type}"`)) {
    if (type === undefined ? entry.type !== "session" : entry.type === type) return entry;
  }
}
