import type { ByteSource } from "./byte_source.ts";

/** A longer line is skipped unread. Real lines, images included, stay far below this. */
export const MAX_LINE_BYTES = 128 * 1024 * 1024;
/** The byte that ends a line. */
export const NEWLINE = 10;

const CHUNK_BYTES = 1024 * 1024;

/** A line that could not be read, and why. */
export interface SkippedLine {
  /** Its number, from 1. */
  line: number;
  /** The cause, worded to follow "line 3 ...". */
  reason: string;
}

/** What a {@linkcode LineReader} calls. */
export interface LineVisitor {
  /** Takes a line without its newline. It throws to have the line skipped, with the error's message as the reason. */
  line(bytes: Uint8Array, offset: number): void;
  /** Hears of each skipped line. */
  skip(skipped: SkippedLine): void;
}

/** Reads a growing JSONL source, each line once. */
export interface LineReader {
  /** Bytes consumed so far. */
  position(): number;
  /** The number of the last line, when it has no newline and cannot be read: it is torn, or still being written. */
  unfinishedLine(): number | undefined;
  /** Visits the lines added since the last call, stopping after about `maxBytes`. Returns whether more remain. */
  advance(maxBytes?: number): boolean;
}

/** Creates a {@linkcode LineReader} at the start of `source`. */
export function createLineReader(source: ByteSource, visitor: LineVisitor): LineReader {
  let position = 0;
  let lineNumber = 1;
  let unfinishedAtSize: number | undefined;

  function visit(bytes: Uint8Array | undefined, offset: number): string | undefined {
    if (!bytes) return `is longer than ${MAX_LINE_BYTES / 1024 / 1024} MB`;
    try {
      if (bytes.length > 0) visitor.line(bytes, offset);
    } catch (error) {
      return (error as Error).message;
    }
  }

  function takeLine(bytes: Uint8Array | undefined, length: number): void {
    const reason = visit(bytes, position);
    if (reason !== undefined) visitor.skip({ line: lineNumber, reason });
    position += length + 1;
    lineNumber++;
  }

  function findNewline(from: number, size: number): number | undefined {
    for (let offset = from; offset < size; offset += CHUNK_BYTES) {
      const index = source.read(offset, Math.min(CHUNK_BYTES, size - offset)).indexOf(NEWLINE);
      if (index >= 0) return offset + index;
    }
  }

  /** Takes the line at `position`, whose first `seen` bytes hold no newline. Returns whether it was whole. */
  function takeLongLine(seen: number, size: number): boolean {
    const newline = findNewline(position + seen, size);
    const length = (newline ?? size) - position;
    const bytes = length > MAX_LINE_BYTES ? undefined : source.read(position, length);
    if (newline !== undefined) takeLine(bytes, length);
    else if (visit(bytes, position) === undefined) position = size;
    else return false;
    return true;
  }

  // No getters: V8 keeps each one, and with it this whole reader, until a full collection. A batch makes thousands.
  return {
    position: () => position,
    unfinishedLine: () => unfinishedAtSize === undefined ? undefined : lineNumber,
    advance(maxBytes = Infinity) {
      const size = source.size();
      if (size === unfinishedAtSize) return false;
      unfinishedAtSize = undefined;
      const stop = Math.min(size, position + maxBytes);
      while (position < stop) {
        const chunk = source.read(position, Math.min(CHUNK_BYTES, maxBytes, size - position));
        if (chunk.length === 0) return false;
        const isBudgetSpent = position + chunk.length >= stop;
        let start = 0;
        for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
          takeLine(chunk.subarray(start, end), end - start);
          start = end + 1;
        }
        if (start === 0 && !takeLongLine(chunk.length, size)) {
          unfinishedAtSize = size;
          return false;
        }
        // The line that the budget cut through may be huge, so it waits for the next call.
        if (isBudgetSpent && stop < size) break;
      }
      return position < size;
    },
  };
}
