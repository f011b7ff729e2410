import type { Buffer } from "node:buffer";
import { findWord } from "./find_word.ts";

const NEWLINE = 10;
const DECODED_BYTES = 32 * 1024;

/** What to look for within the lines of a file's bytes, each byte taken as one character. */
export interface BytePattern {
  readonly regex: RegExp;
  readonly words?: readonly string[];
}

/** Every match must start with one of `words`, in some case. Giving them makes a scan several times faster. */
export function bytePattern(source: string, words?: readonly string[]): BytePattern {
  return { regex: new RegExp(source, words ? "y" : "g"), words };
}

/** The pattern of a JSON key or string that is just this ASCII word. */
export function quotedWord(word: string): BytePattern {
  return bytePattern(`(?<=")${word}"`, [word]);
}

/** The offset of a match on the first line from `from` on that has one, or -1. */
function findByWords(bytes: Buffer, sticky: RegExp, words: readonly string[], from: number): number {
  let start = 0;
  let lines = "";
  const confirm = (offset: number): boolean => {
    if (offset < start || offset >= start + lines.length) {
      // Where a word comes a second time it is common, and decoding many lines at once is cheaper.
      const reach = lines === "" ? 0 : DECODED_BYTES;
      start = bytes.lastIndexOf(NEWLINE, offset) + 1;
      lines = bytes.toString("latin1", start, bytes.indexOf(NEWLINE, offset + reach) + 1 || bytes.length);
    }
    sticky.lastIndex = offset - start;
    return sticky.test(lines);
  };
  const found = words.map((word) => findWord(bytes, word, from, confirm)).filter((offset) => offset >= 0);
  return found.length > 0 ? Math.min(...found) : -1;
}

/** Gives a function that finds the next match in `bytes` from a line's start on, or -1. */
export function matchesIn(bytes: Buffer, { regex, words }: BytePattern): (from: number) => number {
  if (words) return (from) => findByWords(bytes, regex, words, from);
  const text = bytes.toString("latin1");
  return (from) => {
    regex.lastIndex = from;
    return regex.exec(text)?.index ?? -1;
  };
}
