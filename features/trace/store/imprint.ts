import { checkDepth, jsonView } from "./json_view.ts";

/**
 * A value flattened to its keys and scalars. Pi builds new objects for every call, so each old message has to be
 * compared by content, each time. Against an imprint that allocates nothing, and keeps none of Pi's objects alive.
 */
export type Imprint = readonly unknown[];

const OBJECT = Symbol("object");
const LIST = Symbol("list");
const END = Symbol("end");

function flatten(value: unknown, tokens: unknown[], depth: number): void {
  checkDepth(depth);
  if (typeof value !== "object" || value === null) {
    tokens.push(value);
    return;
  }
  if (Array.isArray(value)) {
    tokens.push(LIST);
    for (const item of value) flatten(jsonView(item) ?? null, tokens, depth + 1);
  } else {
    tokens.push(OBJECT);
    for (const key in value) {
      const child = jsonView((value as Record<string, unknown>)[key]);
      if (child === undefined) continue;
      tokens.push(key);
      flatten(child, tokens, depth + 1);
    }
  }
  tokens.push(END);
}

/** The imprint of a value that has been through `jsonView`. */
export function takeImprint(value: unknown): Imprint {
  const tokens: unknown[] = [];
  flatten(value, tokens, 0);
  return tokens.slice();
}

/** The position after `value` when the tokens from `start` spell it, else -1. */
function follow(value: object, tokens: Imprint, start: number): number {
  let at = start + 1;
  if (Array.isArray(value)) {
    if (tokens[start] !== LIST) return -1;
    for (let index = 0; index < value.length; index++) {
      const item = jsonView(value[index]) ?? null;
      if (typeof item === "object" && item !== null) {
        if ((at = follow(item, tokens, at)) < 0) return -1;
      } else if (item !== tokens[at++]) return -1;
    }
  } else {
    if (tokens[start] !== OBJECT) return -1;
    for (const key in value) {
      const child = jsonView((value as Record<string, unknown>)[key]);
      if (child === undefined) continue;
      if (key !== tokens[at++]) return -1;
      if (typeof child === "object" && child !== null) {
        if ((at = follow(child, tokens, at)) < 0) return -1;
      } else if (child !== tokens[at++]) return -1;
    }
  }
  return tokens[at] === END ? at + 1 : -1;
}

/** Whether a value that has been through `jsonView` gives the same JSON, key order included, as the imprinted one. */
export function matchesImprint(value: unknown, imprint: Imprint): boolean {
  return typeof value === "object" && value !== null ? follow(value, imprint, 0) >= 0 : value === imprint[0];
}
