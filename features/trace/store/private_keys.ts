// Groups: 1 what follows the first line of a PEM key, 2 its last line, unless it was cut off.
const FROM_FIRST_LINE =
  /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----((?:(?!-----)[^]){0,16384})(-----END [A-Z0-9 ]{1,50}-----)?/g;
const LAST_LINE = /(-----END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----)/;
const KEY_LINE = /[A-Za-z0-9+/]{20,}=*/g;
// Between two lines of a key there may be a line number, an indent or an escaped newline.
const LONGEST_GAP = 40;
const LONGEST_KEY = 16384;

function replaceFromFirstLine(text: string, marker: () => string): string {
  return text.replace(FROM_FIRST_LINE, (whole, body: string, lastLine?: string) => {
    const lines = [...body.matchAll(KEY_LINE)];
    // Code and docs name the first line of a key without holding one.
    if (!lines.some((line) => line.index < 300 && line[0].length >= 32)) return whole;
    if (lastLine) return marker();
    let end = lines[0].index;
    for (const line of lines) if (line.index - end < LONGEST_GAP) end = line.index + line[0].length;
    return marker() + body.slice(end);
  });
}

/** Where the lines of a key begin that run up to the end of `text`, if any do. */
function startOfLastLines(text: string): number | undefined {
  const offset = Math.max(0, text.length - LONGEST_KEY);
  let start: number | undefined;
  for (const { index, 0: line } of [...text.slice(offset).matchAll(KEY_LINE)].reverse()) {
    // A key's last line can be too short to be found.
    const gap = (start ?? text.length - LONGEST_GAP) - (offset + index + line.length);
    if (gap >= LONGEST_GAP) break;
    start = offset + index;
  }
  return start !== undefined && text.length - start >= 64 ? start : undefined;
}

/** Replaces each PEM private key, also one whose start or end was cut off, as tools do with long output. */
export function replacePrivateKeys(text: string, marker: () => string): string {
  if (!text.includes("PRIVATE KEY")) return text;
  const parts = replaceFromFirstLine(text, marker).split(LAST_LINE);
  for (let index = 1; index < parts.length; index += 2) {
    const start = startOfLastLines(parts[index - 1]);
    if (start !== undefined) parts.splice(index - 1, 2, parts[index - 1].slice(0, start), marker());
  }
  return parts.join("");
}
