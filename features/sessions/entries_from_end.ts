import { Buffer } from "node:buffer";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { MAX_LINE_BYTES, NEWLINE } from "./line_reader.ts";
import { mayHold } from "./may_hold.ts";
import { parseOrSkip } from "./parse_line.ts";

const WINDOW_BYTES = 128 * 1024;
const FIRST_WINDOW_BYTES = 4096;

// Lent to one scan at a time: a fresh buffer for each of many files costs more than searching it.
let spareBuffer: Buffer | undefined;

/**
 * The objects on a JSONL file's lines, last first, in flat memory. Only lines that hold the ASCII text `marker` are
 * parsed, and unreadable ones are passed over, as Pi does. The header is among them. Throws when the file cannot be read.
 */
export function* entriesFromEnd(path: string, marker: string = "{"): Generator<Record<string, unknown>, undefined> {
  const descriptor = openSync(path, "r");
  const buffer = spareBuffer ?? Buffer.allocUnsafe(WINDOW_BYTES);
  spareBuffer = undefined;
  let windowStart = 0;
  let window = buffer.subarray(0, 0);

  const read = (into: Buffer, offset: number, length: number): Buffer =>
    into.subarray(0, readSync(descriptor, into, 0, length, offset));

  /** The offset of the last `text` that ends by `end`, or -1. */
  function findBefore(text: string, end: number): number {
    while (end >= text.length) {
      if (end - text.length < windowStart || end > windowStart + window.length) {
        const length = Math.min(end, window.length === 0 ? FIRST_WINDOW_BYTES : WINDOW_BYTES);
        windowStart = end - length;
        window = read(buffer, windowStart, length);
        if (!mayHold(window, text)) {
          end = windowStart + text.length - 1;
          continue;
        }
      }
      const index = window.lastIndexOf(text, end - text.length - windowStart, "latin1");
      if (index >= 0) return windowStart + index;
      end = windowStart + text.length - 1;
    }
    return -1;
  }

  /** The offset of the newline after a match in the window, or `limit`. */
  function findLineEnd(match: number, limit: number): number {
    const index = window.indexOf(NEWLINE, match - windowStart);
    if (index >= 0) return Math.min(limit, windowStart + index);
    for (let offset = windowStart + window.length; offset < limit; offset += WINDOW_BYTES) {
      windowStart = offset;
      window = read(buffer, offset, Math.min(WINDOW_BYTES, limit - offset));
      const later = window.indexOf(NEWLINE);
      if (later >= 0) return offset + later;
    }
    return limit;
  }

  function parse(start: number, end: number): Record<string, unknown> | undefined {
    if (end - start > MAX_LINE_BYTES) return undefined;
    const inWindow = start >= windowStart && end <= windowStart + window.length;
    const bytes = inWindow
      ? window.subarray(start - windowStart, end - windowStart)
      : read(Buffer.allocUnsafe(end - start), start, end - start);
    return parseOrSkip(bytes);
  }

  try {
    let limit = fstatSync(descriptor).size;
    for (let match = findBefore(marker, limit); match >= 0; match = findBefore(marker, limit)) {
      const end = findLineEnd(match, limit);
      limit = findBefore("\n", match) + 1;
      const entry = parse(limit, end);
      if (entry) yield entry;
    }
  } finally {
    spareBuffer = buffer;
    closeSync(descriptor);
  }
}
