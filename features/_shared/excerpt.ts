import { singleSpaced } from "./single_spaced.ts";

/** The start of a text on one line, at most `length` UTF-16 units long, ending in an ellipsis when cut. */
export function excerpt(text: string, length: number): string {
  const start = text.trimStart();
  // Collapsing white space in a bounded window keeps this cheap on a text of megabytes.
  const window = start.slice(0, length * 4);
  const line = singleSpaced(window).trimEnd();
  if (line.length <= length && window.length === start.length) return line;
  return `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "").trimEnd()}…`;
}
