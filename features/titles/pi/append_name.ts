import { Buffer } from "node:buffer";
import { randomUUID } from "node:crypto";
import { closeSync, constants, fstatSync, ftruncateSync, futimesSync, openSync, type Stats, writeSync } from "node:fs";
import { createFileSource } from "../../sessions/file_source.ts";
import { createLineReader, parseLine } from "../../sessions/line_reader.ts";
import { parseHeader } from "../../sessions/parse_header.ts";
import { log } from "../titles_log.ts";
import { nameIn, SYNC_MARK } from "./read_name_state.ts";
import { readTail } from "./read_tail.ts";

type Entry = Record<string, unknown>;

const MAX_ATTEMPTS = 20;

function nameLine(fields: Entry, parentId: unknown): string {
  // Pi's own fallback form of id. A short one would have to be checked against the whole file.
  const entry = { type: "session_info", id: randomUUID(), parentId, timestamp: new Date().toISOString(), ...fields };
  return `${JSON.stringify(entry)}\n`;
}

/** Appends in one system call, which no other writer can split. Returns whether nothing else was added to `size` bytes. */
function append(descriptor: number, bytes: Uint8Array, size: number): boolean {
  const written = writeSync(descriptor, bytes);
  const wasAlone = fstatSync(descriptor).size === size + written;
  if (written === bytes.length) return wasAlone;
  // Half a line would swallow the next entry that Pi appends.
  if (wasAlone) ftruncateSync(descriptor, size);
  throw new Error("the disk is full");
}

/** `pi --continue` opens the file that was modified last, so a name must not count as a modification. */
function restoreTimes(descriptor: number, before: Stats, size: number): void {
  try {
    futimesSync(descriptor, before.atimeMs / 1000, before.mtimeMs / 1000);
    if (fstatSync(descriptor).size !== size) futimesSync(descriptor, new Date(), new Date());
  } catch (error) {
    // Only a file's owner may set its times.
    log(`cannot restore the modification time: ${error}`);
  }
}

function entriesFrom(file: string, start: number): { entries: Entry[]; end: number } {
  const source = createFileSource(file);
  const entries: Entry[] = [];
  const lines = createLineReader(
    { name: file, size: () => source.size() - start, read: (offset, length) => source.read(start + offset, length) },
    {
      line(bytes) {
        const entry = parseLine(bytes);
        if (entry) entries.push(entry);
      },
      skip() {},
    },
  );
  lines.advance();
  return { entries, end: start + lines.position };
}

/**
 * Pi takes no lock, so it can append between our last check and our write. Our entry would then end the file with a stale
 * parent, and a resume would drop Pi's newer messages or its new name. One more entry, on Pi's last, sets both right.
 * Returns whether our name stands.
 */
function repairRace(descriptor: number, file: string, start: number, ours: Entry): boolean {
  for (let attempt = 0;; attempt++) {
    const { entries, end } = entriesFrom(file, start);
    const theirs = entries.filter((entry) => entry.syncedFrom !== SYNC_MARK.syncedFrom && !entry.restored);
    const theirName = theirs.findLast(({ type }) => type === "session_info");
    const leaf = theirs.at(-1);
    const last = entries.at(-1);
    const leafIsRight = !leaf || last === leaf || last?.parentId === leaf.id;
    const nameIsRight = !theirName ||
      nameIn(entries.findLast(({ type }) => type === "session_info")) === nameIn(theirName);
    if (leafIsRight && nameIsRight) return !theirName;
    if (attempt === MAX_ATTEMPTS) throw new Error("another Pi keeps writing to it");
    log(`another Pi wrote to ${file} at the same moment: naming again after its last entry`);
    append(
      descriptor,
      Buffer.from(nameLine(theirName ? { name: nameIn(theirName), restored: true } : ours, leaf?.id)),
      end,
    );
  }
}

/**
 * Names a session that this process does not have open, by one entry after its true last one. `isStillWanted` is asked
 * last, with the file's size. Gives the reason when the session was left as it is, and throws when writing fails.
 */
export function appendName(file: string, name: string, isStillWanted: (size: number) => boolean): string | undefined {
  const header = parseHeader(createFileSource(file));
  const fields = { name, ...SYNC_MARK };
  const descriptor = openSync(file, constants.O_WRONLY | constants.O_APPEND);
  try {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const before = fstatSync(descriptor);
      const tail = readTail(file, header, before.size);
      const isWanted = isStillWanted(before.size);
      const bytes = typeof tail === "string"
        ? undefined
        : Buffer.from(tail.separator + nameLine(fields, tail.parentId));
      if (fstatSync(descriptor).size !== before.size) continue;
      if (!isWanted) return "its name changed after the plan was made";
      if (!bytes) return tail as string;
      if (append(descriptor, bytes, before.size)) restoreTimes(descriptor, before, before.size + bytes.length);
      else if (!repairRace(descriptor, file, before.size, fields)) return "it was named in Pi at the same moment";
      log(`appended the name ${JSON.stringify(name)} to ${file}`);
      return undefined;
    }
    return "another Pi keeps writing to it";
  } finally {
    closeSync(descriptor);
  }
}
