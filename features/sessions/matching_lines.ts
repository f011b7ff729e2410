import { Buffer } from "node:buffer";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { type BytePattern, matchesIn } from "./byte_pattern.ts";
import { MAX_LINE_BYTES, NEWLINE } from "./line_reader.ts";
import { parseOrSkip } from "./parse_line.ts";

// Small enough to stay in the processor's cache between the read and the scan.
const WINDOW_BYTES = 64 * 1024;
const KEPT_BYTES = 1024 * 1024;

// Scans share it: each reads a window and is done with it before it lets another run.
let sharedWindow: Buffer | undefined;

/** A line's record, and where in the file the line starts. */
export interface MatchingLine {
  record: Record<string, unknown>;
  offset: number;
}

function readWindow(descriptor: number, position: number, length: number): Buffer {
  const window = length > KEPT_BYTES ? Buffer.allocUnsafe(length) : sharedWindow ??= Buffer.allocUnsafe(KEPT_BYTES);
  return window.subarray(0, readSync(descriptor, window, 0, length, position));
}

/** Rules out a small file with one read. A larger one may always match. */
export function mayMatch(file: string, pattern: BytePattern): boolean {
  const { size } = statSync(file);
  // A pipe has no size either, and opening it would block.
  if (size === 0 || size > WINDOW_BYTES) return size > 0;
  const descriptor = openSync(file, "r");
  try {
    return !matchesIn(readWindow(descriptor, 0, size), pattern).next().done;
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Calls `visit` with each readable line whose bytes match `pattern`, until it returns `false`. Few other lines are
 * decoded, or even told from their neighbours.
 */
export async function visitMatchingLines(
  file: string,
  pattern: BytePattern,
  pace: () => Promise<void>,
  visit: (line: MatchingLine) => boolean | void,
): Promise<void> {
  const descriptor = openSync(file, "r");
  try {
    for (let position = 0, wanted = WINDOW_BYTES, isLast = false; !isLast;) {
      await pace();
      const window = readWindow(descriptor, position, wanted);
      isLast = window.length < wanted;
      const whole = isLast ? window.length : window.lastIndexOf(NEWLINE) + 1;
      if (whole === 0) {
        // Past the limit the line is dropped: what is left of it will not parse.
        if (wanted > MAX_LINE_BYTES) position += wanted;
        else wanted = Math.min(wanted * 4, MAX_LINE_BYTES + 1);
        continue;
      }
      const bytes = window.subarray(0, whole);
      for (const [start, end] of matchesIn(bytes, pattern)) {
        const record = parseOrSkip(bytes.subarray(start, end));
        if (record && visit({ record, offset: position + start }) === false) return;
      }
      position += whole;
      wanted = WINDOW_BYTES;
    }
  } finally {
    closeSync(descriptor);
  }
}
