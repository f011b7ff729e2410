/** A text with each line moved to the right. */
export const indent = (text: string, width: number = 2): string => text.replace(/^(?=.)/gm, " ".repeat(width));

/** A heading over its indented lines, or nothing when there are none. */
export function section(heading: string, lines: readonly (string | false | undefined)[]): string {
  const body = lines.filter(Boolean).join("\n");
  return body && `${heading}\n${indent(body)}`;
}

/** A report from its paragraphs, ending with what cannot be known. */
export function report(paragraphs: readonly (string | false)[], limits: readonly string[]): string {
  return [...paragraphs, limits.map((limit) => `Note: ${limit}`).join("\n")].filter(Boolean).join("\n\n");
}

/** A short text on one line, with its line breaks visible. */
export const oneLine = (text: string): string => text.replace(/\r?\n/g, "⏎");

/** Marks as in `git diff --word-diff`, which survive a pipe. */
export const markRemoved = (text: string): string => text && `[-${text}-]`;
export const markAdded = (text: string): string => text && `{+${text}+}`;
