import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { errorMessage } from "./error_message.ts";
import { writeAtomic } from "./write_atomic.ts";

/** Replaces a settings file, whole or not at all, making its folder if need be. */
export function writeJsonFile(path: string, value: Record<string, unknown>): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeAtomic(path, `${JSON.stringify(value, null, 2)}\n`);
  } catch (error) {
    throw new Error(`Cannot write "${path}": ${errorMessage(error)}`, { cause: error });
  }
}
