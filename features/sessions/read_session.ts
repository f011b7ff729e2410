import { createFileSource } from "./file_source.ts";
import { parseSession, type Session } from "./parse_session.ts";

/**
 * Reads a Pi session file of format 1 to 3. Unlike Pi's own reader it never writes to the file.
 * Needs read permission for it.
 *
 * @example
 * ```ts
 * import { findSession, readSession } from "@pi-logbook/pi-logbook/sessions";
 *
 * const session = readSession(findSession("demo"));
 * console.log(session.name, session.branch().length);
 * ```
 */
export function readSession(path: string): Session {
  return parseSession(createFileSource(path));
}
