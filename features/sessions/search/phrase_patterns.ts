import type { BytePattern } from "../byte_pattern.ts";
import { gramFilter, type Part } from "../gram_filter.ts";

const MAX_PHRASE_LENGTH = 1000;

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
const anyOf = (patterns: string[]): string => patterns.length === 1 ? patterns[0] : `(?:${patterns.join("|")})`;

/** The ways to write a letter with its accents: either case, composed or not. */
function spellings(letter: string): string[] {
  const upper = letter.toUpperCase();
  const cases = [letter, upper, letter.toLowerCase(), upper.toLowerCase(), ...(upper === "Σ" ? ["ς"] : [])];
  return [...new Set(cases.flatMap((form) => [form, form.normalize("NFC"), form.normalize("NFD")]))];
}

/** The ways that JSON writers store a character. None escapes an ASCII letter, digit or space. */
function storedForms(character: string): string[] {
  if (/[\w ]/.test(character)) return [character];
  const short = SHORT_ESCAPES[character];
  const raw = character < " " || character === '"' || character === "\\" ? [] : [utf8(character)];
  return [...raw, ...(short ? [`\\${short}`] : []), literal(character)];
}

/** The pattern of a character in JSON. An escape's hexadecimal digits may be in either case. */
function inJson(character: string): string {
  const eitherCase = (escape: string): string =>
    escape.replaceAll("\\", "\\\\").replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
  return anyOf(storedForms(character).map((form) => form.startsWith("\\u") ? eitherCase(form) : literal(form)));
}

function compile(parts: Part[], encode: (character: string) => string): RegExp {
  const patterns = parts.map(({ spellings, repeats }) => {
    // A class lets the engine skip ahead, which it does not do for alternatives.
    if (spellings.every((form) => /^\w$/.test(form))) return `[${spellings.join("")}]`;
    return anyOf(spellings.map((form) => [...form].map(encode).join(""))) + (repeats ? "+" : "");
  });
  return new RegExp(patterns.join(""));
}

/** Compiles a phrase that ignores case, and in which any run of white space stands for any other. */
export function phrasePatterns(phrase: string): PhrasePatterns {
  if (phrase.length > MAX_PHRASE_LENGTH) {
    throw new Error(`Cannot search for ${phrase.length} characters: the limit is ${MAX_PHRASE_LENGTH}`);
  }
  if (phrase.trim() === "") throw new Error("Cannot search: the text is empty");
  const parts = phrase.trim().replace(SPACE_RUN, " ").match(/ |[^ \p{M}]\p{M}*|\p{M}+/gu)!
    .map((letter): Part => letter === " " ? { spellings: SPACES, repeats: true } : { spellings: spellings(letter) });
  return {
    inText: compile(parts, literal),
    inJson: { regex: compile(parts, inJson), filter: gramFilter(parts, storedForms) },
  };
}
