import { stripVTControlCharacters } from "node:util";
import { singleSpaced } from "./single_spaced.ts";

// Control codes, and the bidirectional overrides that make text read as something else.
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;
// Such as a window title. Deno's stripping leaves its text behind.
// deno-lint-ignore no-control-regex
const CONTROL_STRING = /\x1b[\]P_^X][^\x07\x1b\n]*(?:\x07|\x1b\\)/g;

/** Text that a terminal shows as text: no escape sequence or control code, but line breaks and tabs are kept. */
export function terminalText(text: string): string {
  return stripVTControlCharacters(text.replace(/\r\n?/g, "\n").replace(CONTROL_STRING, "")).replace(UNPRINTABLE, "");
}

/** {@linkcode terminalText} on one line, with each run of white space as one space. */
export function terminalLine(text: string): string {
  return singleSpaced(terminalText(text)).trim();
}
