import type { ByteSource } from "../../sessions/byte_source.ts";
import { endsLine } from "../../sessions/file_end.ts";
import { lastEntry } from "../../sessions/last_entry.ts";
import { createLineReader } from "../../sessions/line_reader.ts";
import { parseHeader, SESSION_VERSION } from "../../sessions/parse_header.ts";
import { parseLine } from "../../sessions/parse_line.ts";
import type { SessionHeader } from "../../sessions/types.ts";

/** The end of a session file, where an entry can be added. */
export interface Tail {
  /** The true last entry's id. */
  parentId: string | null;
  /** What must come before the new line: a newline, if an editor dropped the last one. */
  separator: string;
}

function hasUnfinishedLine(source: ByteSource): boolean {
  const size = source.size();
  // Only a line that reaches the end of the file is parsed.
  const lines = createLineReader(source, {
    line: (bytes, offset) => void (offset + bytes.length >= size && parseLine(bytes)),
    skip() {},
  });
  lines.advance();
  return lines.unfinishedLine() !== undefined;
}

/** The reason why nothing may be added to a session, if there is one. `isTerminated` is its {@linkcode endsLine}. */
export function appendRefusal(
  source: ByteSource,
  { version }: SessionHeader,
  isTerminated: boolean,
): string | undefined {
  // Pi migrates an old format by rewriting the file in place, which an append could collide with.
  if (version < SESSION_VERSION) return `it is in Pi's old format ${version}; open it once in Pi`;
  if (version > SESSION_VERSION) return `its format ${version} is newer than this pi-logbook knows`;
  if (!isTerminated && hasUnfinishedLine(source)) return "its last line is unfinished; open it once in Pi";
}

/** The {@linkcode Tail} of a session file, or the reason why nothing may be added to it. Throws when it is no session. */
export function readTail(source: ByteSource): Tail | string {
  const header = parseHeader(source);
  const isTerminated = endsLine(source);
  const refusal = appendRefusal(source, header, isTerminated);
  if (refusal) return refusal;
  const last = lastEntry(source.name);
  if (last && typeof last.id !== "string") return "its last entry has no id";
  return { parentId: last ? last.id as string : null, separator: isTerminated ? "" : "\n" };
}
