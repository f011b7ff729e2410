// A regular expression that ignores case reads about as fast as `JSON.parse`. This filter skips most bytes unread:
// where a few bytes in a row (a gram) are part of no spelling of the text, no match can lie across them.

const WORD_BYTES = 4;
// The bit that tells an ASCII letter's cases apart, in each byte.
const CASE_BITS = 0x20202020;
const SLOT_BITS = 16;
// A longer span saves next to nothing, and its grams would crowd the table.
const LONGEST_SPAN = 32;
// Below this, a gram one byte shorter pays: each step is one byte longer.
const SHORT_SPAN = 8;
const WITHIN = 1;
const OPENING = 2;

/** One part of a text: the ways to write it. */
export interface Part {
  spellings: readonly string[];
  /** Whether it may come several times in a row. */
  repeats?: boolean;
}

/** What is known of how every match starts. */
export interface GramFilter {
  /** No match is shorter than this. */
  readonly span: number;
  /** How many bytes make a gram. */
  readonly gramBytes: number;
  /** The hash's factor. Its low zeros push any byte that follows the gram out of the product. */
  readonly factor: number;
  /** For each gram's hash: whether it may be within a match's first `span` bytes, and whether it may open them. */
  readonly slots: Uint8Array;
}

const slotOf = (word: number, factor: number): number => Math.imul(word | CASE_BITS, factor) >>> 32 - SLOT_BITS;

/**
 * Creates the filter for a text of these parts. `stored` gives the ways to store a character, each byte as one
 * character. Their ASCII case does not matter.
 */
export function gramFilter(parts: readonly Part[], stored: (character: string) => string[]): GramFilter {
  const fewestBytes = (spelling: string): number =>
    [...spelling].reduce((sum, character) => sum + Math.min(...stored(character).map(({ length }) => length)), 0);
  let span = 0;
  const leading = parts.filter(({ spellings }) => {
    if (span === LONGEST_SPAN) return false;
    span = Math.min(LONGEST_SPAN, span + Math.min(...spellings.map(fewestBytes)));
    return true;
  });
  const gramBytes = span < SHORT_SPAN ? WORD_BYTES - 1 : WORD_BYTES;
  const slots = new Uint8Array(2 ** SLOT_BITS);
  const factor = 0x9e3779b1 << 8 * (WORD_BYTES - gramBytes);

  /** Marks the grams that end within `bytes` when these follow `gram`, and gives the last one. */
  function mark(gram: number, bytes: string): number {
    for (const byte of bytes) {
      // Until the text fills a gram, its first byte is 0.
      const wasFull = (gram & 0xff) !== 0;
      gram = gram >>> 8 | (byte.charCodeAt(0) | 0x20) << 8 * (gramBytes - 1);
      if (gram & 0xff) slots[slotOf(gram, factor)] |= wasFull ? WITHIN : OPENING;
    }
    return gram;
  }

  /** Marks a character in all its stored forms after each of `grams`, and gives the grams that it may end with. */
  function markCharacter(grams: number[], character: string): number[] {
    const forms = stored(character);
    return [...new Set(grams.flatMap((gram) => forms.map((bytes) => mark(gram, bytes))))];
  }

  let endings = [0];
  for (const { spellings, repeats } of leading) {
    const next = new Set<number>();
    // A gram's length of repeats is enough: further ones make no new gram.
    for (let count = repeats ? gramBytes : 1; count > 0; count--) {
      const reached = new Set(spellings.flatMap((spelling) => [...spelling].reduce(markCharacter, endings)));
      endings = [...reached].filter((gram) => !next.has(gram));
      for (const gram of endings) next.add(gram);
    }
    endings = [...next];
  }
  return { span, gramBytes, factor, slots };
}

const marksAt = (bytes: DataView, { slots, factor }: GramFilter, at: number): number =>
  slots[slotOf(bytes.getInt32(at, true), factor)];

/** Steps on from `at` to a marked gram, or to somewhere past `last`. A search spends most of its time here. */
function skipUnmarked(bytes: DataView, filter: GramFilter, at: number, step: number, last: number): number {
  // Four steps at once take half the time.
  while (
    at <= last &&
    !(marksAt(bytes, filter, at) | marksAt(bytes, filter, at + step) |
      marksAt(bytes, filter, at + 2 * step) | marksAt(bytes, filter, at + 3 * step))
  ) at = at + 4 * step | 0;
  while (at <= last && !marksAt(bytes, filter, at)) at += step;
  return at;
}

/** An offset from `from` on, before which no match starts. Near the end, and for a very short text, it may be `from`. */
export function nextCandidate(bytes: DataView, filter: GramFilter, from: number): number {
  const step = filter.span - filter.gramBytes + 1;
  if (step < 2) return from;
  const last = bytes.byteLength - WORD_BYTES - 3 * step;
  for (let start = from;;) {
    // Each place from `start` to `at` has the gram at `at` within its span.
    const at = skipUnmarked(bytes, filter, start + step - 1, step, last);
    const first = at - step + 1;
    if (at > last) return first;
    start = at;
    while (start > first && marksAt(bytes, filter, start - 1)) start--;
    while (start <= at && !(marksAt(bytes, filter, start) & OPENING)) start++;
    if (start === first) return first;
  }
}
