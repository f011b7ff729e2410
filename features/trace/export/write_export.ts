import { chmodSync, existsSync, lstatSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { errorMessage } from "../../_shared/error_message.ts";
import { createFileSource } from "../../sessions/file_source.ts";
import { EXPORT_MARK } from "./export_mark.ts";

function objection(path: string): string | undefined {
  if (/\.jsonl$/i.test(path)) return "that is the name of a session or a trace. Give a name that ends in .html";
  if (!existsSync(dirname(path))) return "its folder does not exist";
  if (!lstatSync(path, { throwIfNoEntry: false })) return undefined;
  if (!existsSync(path) || !statSync(path).isFile()) return "it is not a file";
  const start = new TextDecoder().decode(createFileSource(path).read(0, 4096));
  const isExport = start.startsWith("<!doctype html>") && start.includes(EXPORT_MARK);
  return isExport || start === ""
    ? undefined
    : "it exists and is not an earlier export. Remove it, or give another name";
}

/** Writes a page that only its owner may read. It replaces only an empty file or an export, so a slip destroys nothing. */
export function writeExport(path: string, html: string): void {
  try {
    const cause = objection(path);
    if (cause) throw new Error(cause);
    if (existsSync(path)) chmodSync(path, 0o600);
    // In place: a temporary file beside it would need the deno task to be let write the whole folder.
    writeFileSync(path, html, { mode: 0o600 });
  } catch (error) {
    throw new Error(`Cannot write "${path}": ${errorMessage(error)}`, { cause: error });
  }
}
