import { singleSpaced } from "./single_spaced.ts";

const UNIT_MS = { w: 604_800_000, d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 };
const UNIT_SPELLINGS = {
  w: /^w(eeks?)?$/,
  d: /^d(ays?)?$/,
  h: /^h(ours?|rs?)?$/,
  m: /^m(inutes?|ins?)?$/,
  s: /^s(econds?|ecs?)?$/,
  ms: /^(ms|milliseconds?)$/,
};
const PART = /(\d+(?:\.\d+)?|\.\d+) ?([a-z]+) ?/gy;
const MAX_LENGTH = 64;

type Unit = keyof typeof UNIT_MS;
const UNITS = Object.keys(UNIT_MS) as Unit[];

/**
 * The milliseconds in a duration such as `500ms`, `1.5h`, `1m 30s` or `30 days`. Throws, showing `examples`, for
 * anything else. Only zero may go without a unit: `30` could mean any of them.
 */
export function parseDuration(text: string, examples: string = "30s, 5m, 12h or 30d"): number {
  const refuse = (cause: string): never => {
    const quoted = text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
    throw new Error(`Cannot read "${quoted}" as a duration: ${cause}. Write it like ${examples}`);
  };
  if (text.length > MAX_LENGTH) refuse(`it is longer than ${MAX_LENGTH} characters`);
  // NFKC reads the full-width digits and letters that a CJK keyboard types.
  const plain = singleSpaced(text.normalize("NFKC").toLowerCase()).trim();
  if (plain === "0") return 0;
  if (plain === "") refuse("it is empty");
  if (plain.startsWith("-")) refuse("it is negative");
  if (/^[\d.]+$/.test(plain)) refuse("it has no unit");
  const parts = [...plain.matchAll(PART)];
  if (parts.map(([part]) => part).join("") !== plain) refuse("it is not a number followed by a unit");
  const total = parts.reduce((sum, [, amount, spelling]) => {
    const unit = UNITS.find((unit) => UNIT_SPELLINGS[unit].test(spelling)) ?? refuse(`"${spelling}" is not a unit`);
    return sum + Number(amount) * UNIT_MS[unit];
  }, 0);
  return total > Number.MAX_SAFE_INTEGER ? refuse("it is too long") : Math.round(total);
}

/** A duration as {@linkcode parseDuration} reads it, in the largest unit that keeps it whole: `90s`, `2m`. */
export function formatDuration(ms: number): string {
  const unit = ms === 0 ? "s" : UNITS.find((unit) => ms % UNIT_MS[unit] === 0) ?? "ms";
  return `${ms / UNIT_MS[unit]}${unit}`;
}
