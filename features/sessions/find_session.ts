import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { sessionFolders } from "./pi_folders.ts";
import { readHeader } from "./read_header.ts";
import { sessionFiles } from "./session_files.ts";
import { skipUnreadable } from "./skip_unreadable.ts";

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch (error) {
    return skipUnreadable(error) ?? false;
  }
}

function idOf(path: string): string {
  try {
    return readHeader(path).id;
  } catch {
    return "";
  }
}

/**
 * The file of a session, given its path, its id, or a prefix that fits only one id. Throws when none or several fit.
 * Needs read permission for Pi's folders, the `PI_CODING_AGENT_*` variables and the home folder's name.
 *
 * @example
 * ```ts
 * import { findSession } from "@pi-logbook/pi-logbook/sessions";
 *
 * console.log(findSession("demo"));
 * ```
 */
export function findSession(reference: string, folders?: readonly string[]): string {
  if (reference.trim() === "") throw new Error("Cannot find a session: the id or path is empty");
  if (isFile(reference)) return resolve(reference);
  folders ??= sessionFolders();
  const files = sessionFiles(folders);
  // Pi ends a file's name with its id, so a whole id needs only that file opened.
  const named = files.filter((path) => basename(path).endsWith(`_${reference}.jsonl`) && idOf(path) === reference);
  if (named.length === 1) return named[0];
  const prefix = reference.toLowerCase();
  const fitting = files.map((path) => ({ path, id: idOf(path) })).filter(({ id }) =>
    id.toLowerCase().startsWith(prefix)
  );
  const exact = fitting.filter(({ id }) => id.length === prefix.length);
  const matches = exact.length > 0 ? exact : fitting;
  if (matches.length === 1) return matches[0].path;
  if (matches.length === 0) {
    throw new Error(
      `Cannot find session "${reference}": it is no file, and no id in ${folders.join(" or ")} starts with it`,
    );
  }
  const listed = matches.slice(0, 5).map(({ path }) => `\n  ${path}`).join("");
  throw new Error(
    `Cannot choose a session: "${reference}" fits ${matches.length}. Give more of the id, or a path:${listed}`,
  );
}
