import type { ByteSource } from "./byte_source.ts";
import { entriesFromEnd } from "./entries_from_end.ts";
import { createFileSource } from "./file_source.ts";
import { NEWLINE } from "./line_reader.ts";

/** The `customType` of the entries in which the title sync remembers what it did. */
export const TITLES_ENTRY_TYPE = "pi-logbook.titles";

/** Whether a file that is not empty ends with a newline. */
export function endsLine(source: ByteSource): boolean {
  return source.read(source.size() - 1, 1)[0] === NEWLINE;
}

/**
 * Whether a session file ends with an expected entry, names aside. Pi appends to the leaf that it has in memory and
 * resumes from the file's last entry, so appending after anything else hides that from the next resume.
 */
export function endsWithEntry(file: string, isExpected: (id: string) => boolean): boolean {
  const source = createFileSource(file);
  if (source.size() === 0 || !endsLine(source)) return false;
  for (const { type, id, customType } of entriesFromEnd(file)) {
    if (type === "session" || (typeof id === "string" && isExpected(id))) return true;
    if (type !== "session_info" && customType !== TITLES_ENTRY_TYPE) return false;
  }
  return false;
}
