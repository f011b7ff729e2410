import type { Buffer } from "node:buffer";
import { type GramFilter, gramFilter, nextCandidate } from "./gram_filter.ts";
import { NEWLINE } from "./line_reader.ts";
import { mayHold } from "./may_hold.ts";

/** What to look for within the lines of a file's bytes, each byte taken as one character. */
export interface BytePattern {
  /** Decides whether a line matches. */
  readonly regex: RegExp;
  /** Spares it most lines. */
  readonly filter: GramFilter;
  /** The text, when it has just one spelling: the runtime's own search then rules out a whole window. */
  readonly exact?: string;
}

/** The pattern of a JSON key or string that is just this ASCII word. */
export function quotedWord(word: string): BytePattern {
  const quoted = `"${word}"`;
  return {
    regex: new RegExp(quoted),
    filter: gramFilter([{ spellings: [quoted] }], (character) => [character]),
    exact: quoted,
  };
}

/** The start and the end of each line that matches. */
export function* matchesIn(bytes: Buffer, pattern: BytePattern): Generator<[number, number], undefined> {
  const { regex, filter, exact } = pattern;
  if (exact && !mayHold(bytes, exact)) return;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let end = 0, candidate; (candidate = nextCandidate(view, filter, end)) < bytes.length;) {
    end = bytes.indexOf(NEWLINE, candidate) + 1 || bytes.length;
    if (regex.test(bytes.toString("latin1", candidate, end))) yield [bytes.lastIndexOf(NEWLINE, candidate) + 1, end];
  }
}
