import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { errorMessage } from "../../_shared/error_message.ts";
import { isRecord } from "../../_shared/is_record.ts";
import { resolveUserPath } from "../../sessions/pi_folders.ts";

export const META_SUFFIX = ".meta.json";
const MAX_META_BYTES = 32_000_000;
export const MAX_TITLE_LENGTH = 10_000;
// Claudian never resets `pending` after a crash, so age is the only sign of one.
const GENERATION_LIMIT_MS = 120_000;

/** One copy of a Claudian conversation that runs on Pi. */
export interface Meta {
  id: string;
  path: string;
  /** The file's exact text. */
  text: string;
  title: string;
  /** The title is a placeholder that Claudian is about to replace. */
  generating: boolean;
  lastActivityAt: number;
  /** The ids and absolute paths by which it names its own Pi session, best first. */
  sessionIds: string[];
  sessionFiles: string[];
  /** The ids and absolute paths of the session that it was forked from. */
  parents: string[];
}

const fields = (value: unknown): Record<string, unknown> => isRecord(value) ? value : {};
const isPath = (reference: string): boolean => /[\\/]|\.jsonl$/.test(reference);

function references(vault: string, ...values: unknown[]): string[] {
  const found: string[] = [];
  for (const value of values) {
    const text = typeof value === "string" ? value.trim() : "";
    const reference = isPath(text) ? resolveUserPath(text, vault) : text;
    if (reference && !found.includes(reference)) found.push(reference);
  }
  return found;
}

function parseObject(text: string): Record<string, unknown> {
  let value: unknown;
  try {
    // Trimming drops a byte order mark too.
    value = JSON.parse(text.trim());
  } catch {
    throw new Error(text.trim() ? "it is not JSON" : "it is empty");
  }
  if (!isRecord(value)) throw new Error("it is not a JSON object");
  return value;
}

/** Reads a `.meta.json` file. Gives nothing for another provider's, or one that Claudian ignores. Throws when it is broken. */
export function readMeta(vault: string, path: string): Meta | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > MAX_META_BYTES) throw new Error("it is larger than 32 MB");
    const text = readFileSync(path, "utf8");
    const meta = parseObject(text);
    const id = basename(path, META_SUFFIX);
    if (meta.providerId !== "pi" || meta.id !== id) return undefined;
    // Writing such text back would replace its odd bytes.
    if (text.includes("\ufffd") && !isUtf8(readFileSync(path))) throw new Error("it is not UTF-8");
    const title = meta.title ?? "";
    if (typeof title !== "string") throw new Error("its title is not text");
    if (title.length > MAX_TITLE_LENGTH) throw new Error("its title is longer than 10,000 characters");
    const state = fields(meta.providerState);
    const parents = references(
      vault,
      fields(state.forkSource).sessionId,
      state.forkSourceSessionFile,
      state.parentSession,
    );
    const own = references(vault, state.sessionFile, state.sessionId, meta.sessionId)
      .filter((reference) => !parents.includes(reference));
    return {
      id,
      path,
      text,
      title,
      generating: meta.titleGenerationStatus === "pending" &&
        Math.abs(Date.now() - stats.mtimeMs) < GENERATION_LIMIT_MS,
      lastActivityAt: typeof meta.lastActivityAt === "number" ? meta.lastActivityAt : 0,
      sessionIds: own.filter((reference) => !isPath(reference)),
      sessionFiles: own.filter(isPath),
      parents,
    };
  } catch (error) {
    throw new Error(`Cannot read "${path}": ${errorMessage(error)}`, { cause: error });
  }
}
