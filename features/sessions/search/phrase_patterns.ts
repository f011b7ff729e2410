import { type BytePattern, bytePattern } from "../byte_pattern.ts";

/** A longer phrase is refused. */
export const MAX_PHRASE_LENGTH = 1000;

// A shorter word is in too many places to be worth looking for first.
const SHORTEST_WORD = 2;
const SHORT_ESCAPES: Record<string, string> = {
  '"': '"',
  "\\": "\\",
  "/": "/",
  "\b": "b",
  "\f": "f",
  "\n": "n",
  "\r": "r",
  "\t": "t",
};
const SPACES = [..." \n\t\r\u00a0\u3000"];
const SPACE_RUN = new RegExp(`[${SPACES.join("")}]+`, "g");

/** Two patterns for one phrase. Whatever `inText` finds in a string, `inJson` finds in that string's JSON. */
export interface PhrasePatterns {
  /** For decoded text. */
  inText: RegExp;
  /** For the bytes of a JSON line, each taken as one character. It spares parsing the lines that cannot match. */
  inJson: BytePattern;
}

const hex = (unit: string): string => unit.charCodeAt(0).toString(16).padStart(4, "0");
const literal = (text: string): string => text.split("").map((unit) => `\\u${hex(unit)}`).join("");
const utf8 = (text: string): string => String.fromCharCode(...new TextEncoder().encode(text));
const isPlain = (forms: string[]): boolean => forms.every((form) => /^\w$/.test(form));
const anyOf = (patterns: string[]): string => patterns.length === 1 ? patterns[0] : `(?:${patterns.join("|")})`;

/** The ways to write a letter with its accents: either case, composed or not. */
function spellings(letter: string): string[] {
  const upper = letter.toUpperCase();
  const cases = [letter, upper, letter.toLowerCase(), upper.toLowerCase(), ...(upper === "Σ" ? ["ς"] : [])];
  return [...new Set(cases.flatMap((form) => [form, form.normalize("NFC"), form.normalize("NFD")]))];
}

/** The ways that JSON writers store a character. None escapes an ASCII letter, digit or space. */
function inJson(character: string): string {
  if (/[\w ]/.test(character)) return literal(character);
  const escaped = character.split("").map((unit) =>
    `\\\\u${hex(unit).replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`)}`
  );
  const short = SHORT_ESCAPES[character];
  const raw = character < " " || character === '"' || character === "\\" ? [] : [utf8(character)];
  return anyOf([...[...raw, ...(short ? [`\\${short}`] : [])].map(literal), escaped.join("")]);
}

function compile(letters: string[][], encode: (character: string) => string): string {
  return letters.map((forms) => {
    if (forms[0] === " ") return `${anyOf(SPACES.map(encode))}+`;
    // A class lets the engine skip ahead, which it does not do for alternatives.
    return isPlain(forms) ? `[${forms.join("")}]` : anyOf(forms.map((form) => [...form].map(encode).join("")));
  }).join("");
}

/** The part of a phrase to look for first: its longest ASCII word, or else a letter that is never ASCII. */
function anchorOf(letters: string[][]): { start: number; words?: string[] } {
  const outline = letters.map((forms) => isPlain(forms) ? forms[0] : " ").join("");
  const longest = outline.split(" ").reduce((a, b) => b.length > a.length ? b : a);
  if (longest.length >= SHORTEST_WORD) return { start: outline.indexOf(longest), words: [longest] };
  const start = letters.findIndex((forms) => forms.every((form) => form > "\x80"));
  if (start < 0) return { start: 0 };
  // Each word costs a pass. Two cases often differ only in the bit that the scan ignores, and in their escapes' ends.
  const folded = (bytes: string): string =>
    bytes.replace(/[^]/g, (byte) => String.fromCharCode(byte.charCodeAt(0) | 0x20));
  const words = letters[start].flatMap(([first]) => [folded(utf8(first)), `\\u${hex(first).slice(0, 2)}`]);
  return { start, words: [...new Set(words)] };
}

/** Compiles a phrase that ignores case, and in which any run of white space stands for any other. */
export function phrasePatterns(phrase: string): PhrasePatterns {
  if (phrase.length > MAX_PHRASE_LENGTH) {
    throw new Error(`Cannot search for ${phrase.length} characters: the limit is ${MAX_PHRASE_LENGTH}`);
  }
  if (phrase.trim() === "") throw new Error("Cannot search: the text is empty");
  const letters = phrase.trim().replace(SPACE_RUN, " ").match(/ |[^ \p{M}]\p{M}*|\p{M}+/gu)!.map(spellings);
  const { start, words } = anchorOf(letters);
  const before = start > 0 ? `(?<=${compile(letters.slice(0, start), inJson)})` : "";
  return {
    inText: new RegExp(compile(letters, literal)),
    inJson: bytePattern(before + compile(letters.slice(start), inJson), words),
  };
}
