import { Buffer } from "node:buffer";
import { randomUUID } from "node:crypto";
import { fstatSync, truncateSync, writeSync } from "node:fs";
import type { Tail } from "./read_tail.ts";

/**
 * Appends a `session_info` entry in one system call, which no other writer can split, if the file still has `size` bytes.
 * Gives the size that the file has if nobody else wrote, or nothing when it had grown already.
 */
export function writeNameEntry(
  descriptor: number,
  file: string,
  size: number,
  tail: Tail,
  fields: object,
): number | undefined {
  // Pi's own fallback form of id. A short one would have to be checked against the whole file.
  const id = randomUUID();
  const entry = { type: "session_info", id, parentId: tail.parentId, timestamp: new Date().toISOString(), ...fields };
  const bytes = Buffer.from(`${tail.separator}${JSON.stringify(entry)}\n`);
  if (fstatSync(descriptor).size !== size) return undefined;
  const written = writeSync(descriptor, bytes);
  if (written === bytes.length) return size + written;
  // Half a line would swallow the next entry that Pi appends. By path, as Windows lets no appending handle truncate.
  if (fstatSync(descriptor).size === size + written) truncateSync(file, size);
  throw new Error("the disk is full");
}
