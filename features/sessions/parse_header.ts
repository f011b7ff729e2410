import { optionalText } from "../_shared/stored_text.ts";
import type { ByteSource } from "./byte_source.ts";
import { createLineReader } from "./line_reader.ts";
import { parseLine } from "./parse_line.ts";
import type { SessionHeader } from "./types.ts";

/** The newest session format that this reader knows. */
export const SESSION_VERSION = 3;
// Pi gives up on finding a header after the same amount.
const HEADER_SCAN_BYTES = 1024 * 1024;

/** The header of a session, read without the rest. Throws when the source is no Pi session. */
export function parseHeader(source: ByteSource): SessionHeader {
  let first: Record<string, unknown> | undefined;
  let problem: string | undefined;
  const size = Math.min(source.size(), HEADER_SCAN_BYTES);
  const lines = createLineReader({ ...source, size: () => size }, {
    line: (bytes) => void (first ??= parseLine(bytes)),
    skip: ({ line, reason }) => problem ??= `line ${line} ${reason}`,
  });
  while (lines.advance(1024) && !first);
  if (first?.type !== "session" || typeof first.id !== "string") {
    const unfinished = !first && lines.unfinishedLine() ? `line ${lines.unfinishedLine()} is not JSON` : undefined;
    const cause = size === 0
      ? "it is missing or empty"
      : first?.type === "trace" && typeof first.sessionId === "string"
      ? `it is a trace. Give its session's id, ${first.sessionId}`
      : problem ?? unfinished ?? "it does not start with a session header";
    throw new Error(`Cannot read "${source.name}" as a Pi session: ${cause}`);
  }
  return {
    id: first.id,
    version: typeof first.version !== "object" && Number(first.version) || 1,
    timestamp: optionalText(first.timestamp),
    cwd: optionalText(first.cwd),
    parentSession: optionalText(first.parentSession) ?? optionalText(first.branchedFrom),
  };
}

/** Whether a file kept its header. Pi only appends, but for migrating an old format, which changes the version. */
export function isSameHeader(a: SessionHeader, b: SessionHeader): boolean {
  return a.id === b.id && a.version === b.version;
}
