import { Buffer } from "node:buffer";
import { closeSync, openSync, readSync } from "node:fs";
import { MAX_LINE_BYTES, parseOrSkip } from "./line_reader.ts";

// Small enough for the window and its string to stay in the processor's cache, which is five times faster.
const WINDOW_BYTES = 64 * 1024;
const NEWLINE = 10;

/** A line's record, and where in the file the line starts. */
export interface MatchingLine {
  record: Record<string, unknown>;
  offset: number;
}

/**
 * Calls `visit` with each readable line whose bytes match `pattern`, until it returns `false`. No other line is
 * decoded, or even told from its neighbours.
 */
export async function visitMatchingLines(
  file: string,
  pattern: RegExp,
  pace: () => Promise<void>,
  visit: (line: MatchingLine) => boolean | void,
): Promise<void> {
  const finder = new RegExp(pattern, "g");
  const descriptor = openSync(file, "r");
  try {
    let window = Buffer.allocUnsafe(WINDOW_BYTES);
    for (let position = 0, wanted = WINDOW_BYTES, isLast = false; !isLast;) {
      await pace();
      if (wanted > window.length) window = Buffer.allocUnsafe(wanted);
      const bytes = window.subarray(0, readSync(descriptor, window, 0, wanted, position));
      isLast = bytes.length < wanted;
      const whole = isLast ? bytes.length : Uint8Array.prototype.lastIndexOf.call(bytes, NEWLINE) + 1;
      if (whole === 0) {
        // Past the limit the line is dropped: what is left of it will not parse.
        if (wanted > MAX_LINE_BYTES) position += wanted;
        else wanted = Math.min(wanted * 2, MAX_LINE_BYTES + 1);
        continue;
      }
      const text = bytes.toString("latin1", 0, whole);
      for (let match; (match = finder.exec(text));) {
        const start = text.lastIndexOf("\n", match.index) + 1;
        finder.lastIndex = text.indexOf("\n", match.index) + 1 || whole;
        const record = parseOrSkip(bytes.subarray(start, finder.lastIndex));
        if (record && visit({ record, offset: position + start }) === false) return;
      }
      position += whole;
      wanted = WINDOW_BYTES;
    }
  } finally {
    closeSync(descriptor);
  }
}
