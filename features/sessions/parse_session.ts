import { isRecord } from "../_shared/is_record.ts";
import type { ByteSource } from "./byte_source.ts";
import { createLineReader, type SkippedLine } from "./line_reader.ts";
import { isSameHeader, parseHeader } from "./parse_header.ts";
import { parseLine } from "./parse_line.ts";
import type { SessionEntry, SessionHeader } from "./types.ts";

/** A Pi session in memory, in today's format whatever the file's. A parent always precedes its children. */
export interface Session {
  /** The file's first line. */
  readonly header: SessionHeader;
  /** Every entry in file order. The list only grows, and its last entry is the leaf that Pi resumes from. */
  readonly entries: readonly SessionEntry[];
  /** The name that Pi shows: the last one set, on any branch. */
  readonly name: string | undefined;
  /** The current label of each labelled entry, by entry id. */
  readonly labels: ReadonlyMap<string, string>;
  /** Lines that could not be read. */
  readonly skipped: readonly SkippedLine[];
  /** The entry with this id. */
  entry(id: string | null | undefined): SessionEntry | undefined;
  /** The entries from the root down to `leafId`, by default the last entry. */
  branch(leafId?: string | null): SessionEntry[];
  /** Reads what has been appended since. Gives `replaced` when the file was rewritten: open it again. */
  refresh(): "unchanged" | "grown" | "replaced";
}

/** The id of an entry that has none, from its place among the file's readable lines. The header's place is 0. */
export function positionalId(position: number): string {
  return position.toString(16).padStart(8, "0");
}

/** Reads a session from any source, never writing to it. Throws when it is no Pi session. */
export function parseSession(source: ByteSource): Session {
  const header = parseHeader(source);
  const entries: SessionEntry[] = [];
  const byId = new Map<string, SessionEntry>();
  const labels = new Map<string, string>();
  const skipped: SkippedLine[] = [];
  let name: string | undefined;
  let position = -1;
  let lastOffset = -1;

  function add(record: Record<string, unknown>, offset: number): void {
    // A refused line at the very end is offered again once its newline comes.
    if (offset > lastOffset) position++;
    lastOffset = offset;
    if (record.type === "session") return;
    if (typeof record.type !== "string") throw new Error("has no type");
    if (header.version < 2 || typeof record.id !== "string") {
      record.id = positionalId(position);
      record.parentId = entries.at(-1)?.id;
      if (typeof record.firstKeptEntryIndex === "number") {
        record.firstKeptEntryId = positionalId(record.firstKeptEntryIndex);
      }
    }
    const entry = record as SessionEntry;
    if (byId.has(entry.id)) throw new Error(`repeats the id "${entry.id}"`);
    // As in Pi, a missing parent makes a root. Accepting only earlier entries also rules out cycles.
    if (!byId.has(entry.parentId!)) entry.parentId = null;
    if (entry.type !== "message") delete entry.message;
    else if (!isRecord(entry.message) || typeof entry.message.role !== "string") {
      // It stays in the tree, so that its descendants keep their history.
      entry.message = { ...(isRecord(entry.message) ? entry.message as object : {}), role: "unknown" };
    } else if (entry.message.role === "hookMessage") entry.message.role = "custom";
    if (entry.type === "session_info") name = typeof entry.name === "string" && entry.name.trim() || undefined;
    if (entry.type === "label" && typeof entry.targetId === "string") {
      if (typeof entry.label === "string" && entry.label) labels.set(entry.targetId, entry.label);
      else labels.delete(entry.targetId);
    }
    entries.push(entry);
    byId.set(entry.id, entry);
  }

  function keepsHeader(): boolean {
    try {
      return isSameHeader(parseHeader(source), header);
    } catch {
      return false;
    }
  }

  const lines = createLineReader(source, {
    line(bytes, offset) {
      const record = parseLine(bytes);
      if (record) add(record, offset);
    },
    skip: (line) => skipped.push(line),
  });
  lines.advance();
  let size = source.size();

  return {
    header,
    entries,
    labels,
    get name(): string | undefined {
      return name;
    },
    get skipped(): SkippedLine[] {
      const line = lines.unfinishedLine();
      return line === undefined ? skipped : [...skipped, { line, reason: "is unfinished" }];
    },
    entry: (id) => byId.get(id!),
    branch(leafId = entries.at(-1)?.id) {
      const path: SessionEntry[] = [];
      for (let entry = byId.get(leafId!); entry; entry = byId.get(entry.parentId!)) path.push(entry);
      return path.reverse();
    },
    refresh() {
      const now = source.size();
      if (now === size && now === lines.position()) return "unchanged";
      size = now;
      if (now < lines.position() || !keepsHeader()) return "replaced";
      const known = entries.length;
      lines.advance();
      return entries.length > known ? "grown" : "unchanged";
    },
  };
}
