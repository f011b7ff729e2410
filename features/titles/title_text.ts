import { excerpt } from "../_shared/excerpt.ts";
import { terminalLine, terminalText } from "../_shared/terminal_text.ts";

/** A title as a Pi name: one line with no control codes, because Pi prints a name as it is. */
export function asName(title: string): string {
  return terminalText(title).replace(/[\n\t]+/g, " ").trim();
}

/** Whether two names or titles read the same. */
export function isSameText(a: string, b: string): boolean {
  return a === b || asName(a).normalize() === asName(b).normalize();
}

/** A name or title as a message shows it. */
export function quoted(text: string): string {
  return `"${excerpt(terminalLine(text), 80)}"`;
}

/** What to say after any write to Claudian, which reads each conversation's file only once. */
export const RELOAD_ADVICE =
  "A new title shows in Claudian after a plugin reload. Reload before you use that conversation, or Claudian saves its old title again.";
