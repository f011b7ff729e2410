import { readFileSync, statSync } from "node:fs";
import { errorMessage } from "./error_message.ts";
import { isRecord } from "./is_record.ts";

const MAX_SETTINGS_BYTES = 1_000_000;

/** The object in a settings file, or `undefined` when the file is missing or blank. Throws when it is broken. */
export function readJsonFile(path: string): Record<string, unknown> | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > MAX_SETTINGS_BYTES) throw new Error("it is larger than 1 MB");
    const text = new TextDecoder().decode(readFileSync(path));
    if (text.trim() === "") return undefined;
    const value: unknown = JSON.parse(text);
    if (!isRecord(value)) throw new Error("it does not hold a JSON object");
    return value;
  } catch (error) {
    throw new Error(`Cannot read "${path}": ${errorMessage(error)}`, { cause: error });
  }
}
