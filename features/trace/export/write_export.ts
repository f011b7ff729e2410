import { existsSync, lstatSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { errorMessage } from "../../_shared/error_message.ts";
import { createFileSource } from "../../sessions/file_source.ts";

function objection(path: string): string | undefined {
  if (/\.jsonl$/i.test(path)) return "that is the name of a session or a trace. Give a name that ends in .html";
  if (!existsSync(dirname(path))) return "its folder does not exist";
  if (!lstatSync(path, { throwIfNoEntry: false })) return undefined;
  if (!existsSync(path) || !statSync(path).isFile()) return "it is not a file";
  const start = new TextDecoder().decode(createFileSource(path).read(0, 4096));
  const isPage = /\.html?$/i.test(realpathSync(path)) && !start.trimStart().startsWith("{");
  return isPage || start === "" || start.startsWith("<!doctype html>") ? undefined : "it exists and is not a web page";
}

/** Writes a page. It replaces only an empty file or another page, so a slip cannot destroy a session or a trace. */
export function writeExport(path: string, html: string): void {
  try {
    const cause = objection(path);
    if (cause) throw new Error(cause);
    // In place: a temporary file beside it would need the deno task to be let write the whole folder.
    writeFileSync(path, html);
  } catch (error) {
    throw new Error(`Cannot write "${path}": ${errorMessage(error)}`, { cause: error });
  }
}
