/** A longer phrase is refused. */
export const MAX_PHRASE_LENGTH = 1000;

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
const SPACE_RUN = new RegExp(`[${SPACES.join("")}]+`);

/** Two patterns for one phrase. Whatever `inText` finds in a string, `inJson` finds in that string's JSON. */
export interface PhrasePatterns {
  /** For decoded text. */
  inText: RegExp;
  /** For the bytes of a JSON line, each taken as one character. It spares parsing the lines that cannot match. */
  inJson: RegExp;
}

const hex = (unit: string): string => unit.charCodeAt(0).toString(16).padStart(4, "0");
const literal = (text: string): string => text.split("").map((unit) => `\\u${hex(unit)}`).join("");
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
  const raw = character < " " || character === '"' || character === "\\"
    ? []
    : [String.fromCharCode(...new TextEncoder().encode(character))];
  return anyOf([...[...raw, ...(short ? [`\\${short}`] : [])].map(literal), escaped.join("")]);
}

/** Compiles a phrase that ignores case, and in which any run of white space stands for any other. */
export function phrasePatterns(phrase: string): PhrasePatterns {
  if (phrase.length > MAX_PHRASE_LENGTH) {
    throw new Error(`Cannot search for ${phrase.length} characters: the limit is ${MAX_PHRASE_LENGTH}`);
  }
  if (phrase.trim() === "") throw new Error("Cannot search: the text is empty");
  const words = phrase.trim().split(SPACE_RUN).map((word) => word.match(/\P{M}\p{M}*|\p{M}+/gu)!.map(spellings));
  const compile = (encode: (character: string) => string): RegExp => {
    const letter = (forms: string[]): string =>
      // A class lets the engine skip ahead, which it does not do for alternatives.
      forms.every((form) => /^\w$/.test(form))
        ? `[${forms.join("")}]`
        : anyOf(forms.map((form) => [...form].map(encode).join("")));
    return new RegExp(words.map((word) => word.map(letter).join("")).join(`${anyOf(SPACES.map(encode))}+`));
  };
  return { inText: compile(literal), inJson: compile(inJson) };
}
