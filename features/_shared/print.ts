import process from "node:process";
import { terminalText } from "./terminal_text.ts";

/** Prints a command's text result, with any control codes from users' text removed. */
export function printText(text: string): void {
  process.stdout.write(`${terminalText(text)}\n`);
}

/** Prints a command's `--json` result. */
export function printJson(value: unknown): void {
  // JSON leaves DEL and the C1 codes unescaped, and some terminals obey them.
  const json = JSON.stringify(value, null, 2).replace(
    /[\x7f-\x9f]/g,
    (code) => `\\u00${code.charCodeAt(0).toString(16)}`,
  );
  process.stdout.write(`${json}\n`);
}

/** Prints a remark or an error on stderr, where it stays out of piped results. */
export function printNote(text: string): void {
  process.stderr.write(`${terminalText(text)}\n`);
}
