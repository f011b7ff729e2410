import type { ByteSource } from "../../sessions/byte_source.ts";
import { parseLine } from "../../sessions/parse_line.ts";

// A call's values lie close together, so one read serves many of them.
const WINDOW_BYTES = 256 * 1024;

/** Where a line that was not parsed lies in its source. */
export interface LineLocation {
  offset: number;
  length: number;
}

/** Parses a line on demand. Throws when it is damaged. */
export type LineLoader = (location: LineLocation) => Record<string, unknown>;

/** Creates a {@linkcode LineLoader}. */
export function createLineLoader(source: ByteSource): LineLoader {
  let start = 0;
  let window: Uint8Array = new Uint8Array();
  return ({ offset, length }) => {
    let bytes: Uint8Array;
    if (length > WINDOW_BYTES / 2) bytes = source.read(offset, length);
    else {
      if (offset < start || offset + length > start + window.length) {
        // A message's line follows the lines of its texts, so reading also steps back a little.
        start = Math.max(0, offset - WINDOW_BYTES / 8);
        window = source.read(start, WINDOW_BYTES);
      }
      bytes = window.subarray(offset - start, offset - start + length);
    }
    try {
      return parseLine(bytes) ?? {};
    } catch (error) {
      throw new Error(`the line at byte ${offset} of "${source.name}" ${(error as Error).message}`);
    }
  };
}
