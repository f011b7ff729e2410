import { createFileSource } from "./file_source.ts";
import { parseHeader } from "./parse_header.ts";
import type { SessionHeader } from "./types.ts";

/** The header of a session file, read without the rest. Throws when the file is no Pi session. */
export function readHeader(path: string): SessionHeader {
  return parseHeader(createFileSource(path));
}
