import { createFileSource } from "../../sessions/file_source.ts";
import { createLineReader } from "../../sessions/line_reader.ts";
import { parseLine } from "../../sessions/parse_line.ts";
import { log } from "../titles_log.ts";
import { nameIn, SYNC_MARK } from "./read_name_state.ts";
import { writeNameEntry } from "./write_name_entry.ts";

type Entry = Record<string, unknown>;

const MAX_ATTEMPTS = 100;

const isName = ({ type }: Entry): boolean => type === "session_info";

function entriesFrom(file: string, start: number): { entries: Entry[]; end: number } {
  const source = createFileSource(file);
  const entries: Entry[] = [];
  const lines = createLineReader(
    { name: file, size: () => source.size() - start, read: (offset, length) => source.read(start + offset, length) },
    { line: (bytes) => void entries.push(parseLine(bytes) ?? {}), skip() {} },
  );
  lines.advance();
  return { entries: entries.filter(({ type }) => type), end: start + lines.position() };
}

/**
 * Pi takes no lock, so it can append between our last check and our write at `start`. Our entry then ends the file with a
 * stale parent, and a resume would drop Pi's newer messages or its new name. One more entry, on Pi's last, sets both right.
 * Gives what a Pi wrote meanwhile; `nothing` means that the other writer was a second sync.
 */
export function repairRace(
  descriptor: number,
  file: string,
  start: number,
  name: string,
): "nothing" | "entries" | "name" {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const { entries, end } = entriesFrom(file, start);
    const theirs = entries.filter((entry) => entry.syncedFrom !== SYNC_MARK.syncedFrom && !entry.restored);
    const leaf = theirs.at(-1);
    if (!leaf) return "nothing";
    const theirName = theirs.findLast(isName);
    const last = entries.at(-1)!;
    const leafIsRight = last === leaf || last.parentId === leaf.id;
    const nameIsRight = !theirName || nameIn(entries.findLast(isName)) === nameIn(theirName);
    if (leafIsRight && nameIsRight) return theirName ? "name" : "entries";
    log(`another Pi wrote to ${file} at the same moment: naming again after its last entry`);
    const fields = theirName ? { name: nameIn(theirName), restored: true } : { name, ...SYNC_MARK };
    writeNameEntry(descriptor, file, end, { parentId: leaf.id as string, separator: "" }, fields);
  }
  throw new Error("another Pi keeps writing to it");
}
