// Secrets with no shape of their own, known by the name that a file or a command gives them. Code assigns to the same
// names, so a value counts only where it reads as a literal.

// It looks back from the sign, which is far rarer than a name's first letter.
const ASSIGNMENT = /[=:](?<=(?:pass(?:word|wd|phrase)?|pwd|secret|token|key|cookie)(\\?["']?)( ?=|:))( ?)(\\?["'`])?/gi;
const LONGEST_NAME = 70;
const PASSWORD_NAME = /pass(?:word|wd|phrase)$|_(?:pass|pwd)$/i;
const KEY_NAME =
  /(?:secret|token|(?:api|access|account|auth|encryption|private|secret|signing|subscription)[-_]?key)$/i;
const VARIABLE_KEY_NAME = /^[A-Z0-9_]+(?<!PUBLIC|CACHE)_KEY$/;

const UP_TO_QUOTE = /[^\s"'`\\]{6,2048}/y;
const BARE_WORD = /[\w+/=.~@!#%^*-]{6,2048}/y;
const COOKIES = /[\w.-]{1,64}=[^\s"'`\\;]{1,4096}(?:; [\w.-]{1,64}=[^\s"'`\\;]{1,4096}){0,50}/y;
// A variable, a placeholder, a path, an address, a call, or a marker.
const NOT_LITERAL = /^[$<{%*[(]|^[~.]{0,2}\/[\w.-]+\/|:\/\/|[([]$|\[masked:/;
const PROPERTY_PATH = /^[A-Za-z_]\w{0,24}(?:\.[A-Za-z_]\w{0,24})+[,;)]*$/;

/** Where a secret stands in a text. */
export interface Span {
  start: number;
  end: number;
}

/** Whether a value has letters, and digits in two places, as few names have. */
export function looksRandom(value: string): boolean {
  return /\d\D+\d/.test(value) && /[a-z]/i.test(value);
}

function valueAt(text: string, start: number, pattern: RegExp): string {
  pattern.lastIndex = start;
  return pattern.exec(text)?.[0] ?? "";
}

/** The secret that is assigned to `name` at `start`, or "". */
function secretAt(text: string, start: number, name: string, sign: string, isQuoted: boolean): string {
  if (/cookie$/i.test(name)) {
    const cookies = valueAt(text, start, COOKIES);
    return cookies.length >= 16 && looksRandom(cookies) && !/[${]|\[masked:/.test(cookies) ? cookies : "";
  }
  const isPassword = PASSWORD_NAME.test(name);
  if (!isPassword && !KEY_NAME.test(name) && !VARIABLE_KEY_NAME.test(name)) return "";
  const isVariable = sign === "=" && name === name.toUpperCase();
  const value = valueAt(text, start, isQuoted || isVariable ? UP_TO_QUOTE : BARE_WORD);
  const next = text.charAt(start + value.length);
  if (NOT_LITERAL.test(value) || (!isQuoted && PROPERTY_PATH.test(value))) return "";
  if (isPassword && isVariable) return value;
  if (value.length < (isPassword ? 6 : 16) || !/\d/.test(value) || !/[a-z]/i.test(value)) return "";
  // Such as "x-aws-ec2-metadata-token".
  if (!isPassword && !looksRandom(value) && value === value.toLowerCase()) return "";
  if (isQuoted) return /[ \t]/.test(next) ? "" : value;
  const goesOnAsCode = /[([<,)]/.test(next) || (sign !== "=" && next === ";");
  const mayBeName = sign.startsWith(" ") || (sign !== "=" && next === " ");
  return goesOnAsCode || (mayBeName && !looksRandom(value)) ? "" : value;
}

/** The values of names such as `DB_PASSWORD`, `"api_key"` or `Cookie`, in order. */
export function assignedSecrets(text: string): Span[] {
  const spans: Span[] = [];
  ASSIGNMENT.lastIndex = 0;
  for (let match; (match = ASSIGNMENT.exec(text));) {
    const [whole, nameQuote, sign, space, quote] = match;
    const start = match.index + whole.length;
    const nameEnd = match.index + 1 - sign.length - nameQuote.length;
    let nameStart = nameEnd;
    while (nameEnd - nameStart < LONGEST_NAME && /[\w-]/.test(text.charAt(nameStart - 1))) nameStart--;
    const secret = secretAt(text, start, text.slice(nameStart, nameEnd), sign + space, quote !== undefined);
    if (secret === "") continue;
    spans.push({ start, end: ASSIGNMENT.lastIndex = start + secret.length });
  }
  return spans;
}
