const isLowSurrogate = (text: string, index: number): boolean => (text.charCodeAt(index) & 0xfc00) === 0xdc00;

/** A slice that splits no character. */
export function wholeSlice(text: string, start: number, end: number): string {
  const whole = (index: number): number => Math.max(0, isLowSurrogate(text, index) ? index - 1 : index);
  return text.slice(whole(start), whole(end));
}

/** Up to `length` characters before a position, with an ellipsis when there are more. */
export const textBefore = (text: string, end: number, length: number): string =>
  (end > length ? "…" : "") + wholeSlice(text, end - length, end);

/** Up to `length` characters from a position, with an ellipsis when there are more. */
export const textFrom = (text: string, start: number, length: number): string =>
  wholeSlice(text, start, start + length) + (start + length < text.length ? "…" : "");

/** The greatest length up to `most` at which two texts agree. Comparing slices is far quicker than characters. */
function longestRun(most: number, agree: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let stride = 4096; stride >= 1; stride /= 8) {
    while (length + stride <= most && agree(length, length + stride)) length += stride;
  }
  return length;
}

const WORD_CHARACTER = /[A-Za-z0-9_\u00c0-\u052f]/;
const LONGEST_WORD = 40;

function splitsWord(text: string, index: number): boolean {
  return isLowSurrogate(text, index) ||
    (WORD_CHARACTER.test(text[index - 1] ?? "") && WORD_CHARACTER.test(text[index] ?? ""));
}

/** How much two texts have in common at the start and, after that, at the end, in whole words. */
export function commonEnds(a: string, b: string): { start: number; end: number } {
  const shortest = Math.min(a.length, b.length);
  const tail = (text: string, from: number, to: number): string => text.slice(text.length - to, text.length - from);
  function toWord(length: number, splits: (length: number) => boolean): number {
    let whole = length;
    while (whole > 0 && length - whole < LONGEST_WORD && splits(whole)) whole--;
    return whole;
  }
  const start = toWord(
    longestRun(shortest, (from, to) => a.slice(from, to) === b.slice(from, to)),
    (length) => splitsWord(a, length) || splitsWord(b, length),
  );
  const end = toWord(
    longestRun(shortest - start, (from, to) => tail(a, from, to) === tail(b, from, to)),
    (length) => splitsWord(a, a.length - length) || splitsWord(b, b.length - length),
  );
  return { start, end };
}
