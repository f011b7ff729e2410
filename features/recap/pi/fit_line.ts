// Pi exits when a widget is wider than it measures the terminal to be, and width libraries disagree with it on some
// clusters. So this never counts too few columns: all that is outside these narrow ranges counts as two.
const MAYBE_WIDE = /[^\0-\u10ff\u1e00-\u2027\u2190-\u22ff]/gu;

const mostColumns = (text: string): number => text.replace(MAYBE_WIDE, "xx").length;

/** A line without control codes, cut between characters so that it takes at most `columns` columns. */
export function fitLine(line: string, columns: number): string {
  if (mostColumns(line) <= columns) return line;
  let kept = "";
  let room = columns - 1;
  for (const { segment } of new Intl.Segmenter().segment(line)) {
    room -= mostColumns(segment);
    if (room < 0) break;
    kept += segment;
  }
  return columns > 0 ? `${kept.trimEnd()}…` : "";
}
