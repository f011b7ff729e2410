import { copyText } from "../../_shared/copy_text.ts";
import { dataUrlPrefix } from "./data_url_prefix.ts";
import { checkDepth, jsonView } from "./json_view.ts";

/**
 * A value flattened to its keys and scalars. Pi builds new objects for every call, so each old message has to be
 * compared by content, each time. Against an imprint that allocates nothing, and keeps none of Pi's objects alive.
 */
export interface Imprint {
  tokens: readonly unknown[];
  start: number;
}

/** Gives an equal text, where it can one that is in memory anyway. */
export type ShareText = (text: string) => string;

/** From this length on, an imprint shares a text. Shorter ones compare faster as copies that lie side by side. */
export const LARGE_TEXT = 8192;

/** A data URL in two parts, since only the second can be shared. */
interface DataUrl {
  prefix: string;
  data: string;
}

const OBJECT = Symbol("object");
const LIST = Symbol("list");
const END = Symbol("end");

function sharedToken(text: string, share: ShareText): string | DataUrl {
  const prefix = dataUrlPrefix(text);
  return prefix ? { prefix: copyText(prefix), data: share(text.slice(prefix.length)) } : share(text);
}

function flatten(value: unknown, tokens: unknown[], share: ShareText | undefined, depth: number): void {
  checkDepth(depth);
  if (typeof value !== "object" || value === null) {
    tokens.push(share && typeof value === "string" && value.length >= LARGE_TEXT ? sharedToken(value, share) : value);
    return;
  }
  if (Array.isArray(value)) {
    tokens.push(LIST);
    for (let index = 0; index < value.length; index++) {
      flatten(jsonView(value[index]) ?? null, tokens, share, depth + 1);
    }
  } else {
    tokens.push(OBJECT);
    for (const key of Object.keys(value)) {
      const child = jsonView((value as Record<string, unknown>)[key]);
      if (child === undefined) continue;
      tokens.push(key);
      flatten(child, tokens, share, depth + 1);
    }
  }
  tokens.push(END);
}

/** The imprint of a value that has been through `jsonView`. Imprints that share `tokens` lie side by side there. */
export function takeImprint(value: unknown, share?: ShareText, tokens: unknown[] = []): Imprint {
  const start = tokens.length;
  flatten(value, tokens, share, 0);
  return { tokens, start };
}

function isScalar(value: unknown, token: unknown): boolean {
  if (typeof token !== "object" || token === null) return value === token;
  const { prefix, data } = token as DataUrl;
  return typeof value === "string" && value.startsWith(prefix) && value.slice(prefix.length) === data;
}

// Written out in a `for in` loop, this read has Node 24 compile and drop the loop without end once it has met a key
// such as "404". The whole history then takes four times as long.
const fieldOf = (object: object, key: string): unknown => (object as Record<string, unknown>)[key];

// This runs over the whole history on every call. It compares values as they are, asks `jsonView` only about one that
// differs, and gives texts and numbers a comparison each, which the compiler can then specialise.

/** The position after `value` when the tokens from `start` spell it, else -1. */
function follow(value: unknown, tokens: Imprint["tokens"], start: number): number {
  const first = tokens[start];
  if (typeof first !== "symbol") return value === first || isScalar(jsonView(value), first) ? start + 1 : -1;
  if (typeof value !== "object" || value === null || first !== (Array.isArray(value) ? LIST : OBJECT)) return -1;
  let at = start + 1;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length && at >= 0; index++) at = follow(value[index], tokens, at);
    return at >= 0 && tokens[at] === END ? at + 1 : -1;
  }
  for (const key in value) {
    const child = fieldOf(value, key);
    if (child === undefined) continue;
    const name = tokens[at];
    if (typeof name !== "string" || key !== name) {
      if (key === "toJSON" || jsonView(child) !== undefined) return -1;
      continue;
    }
    const token = tokens[at + 1];
    if (typeof child === "string" && typeof token === "string") {
      if (child !== token) return -1;
      at += 2;
    } else if (typeof child === "number" && typeof token === "number") {
      if (child !== token) return -1;
      at += 2;
    } else if ((at = follow(child, tokens, at + 1)) < 0) return -1;
  }
  // A date has no keys either.
  if (at === start + 1 && jsonView(value) !== value) return -1;
  return tokens[at] === END ? at + 1 : -1;
}

/** Whether a value gives the same JSON, key order included, as the imprinted one. In doubt it says no. */
export function matchesImprint(value: unknown, imprint: Imprint): boolean {
  return follow(value, imprint.tokens, imprint.start) >= 0;
}
