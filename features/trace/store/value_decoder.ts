import { isRecord } from "../../_shared/is_record.ts";
import { MAX_NESTING } from "../../sessions/line_reader.ts";
import { type Encoded, OPERATORS } from "./records.ts";

// References can multiply, so a small damaged file could otherwise describe a value that fills the memory.
const MAX_VALUE_BYTES = 512 * 1024 * 1024;
const MAX_LIST_ITEMS = 1_000_000;

/** Gives the value that `encoded` stands for, given the value at the same place in its base. Throws when damaged. */
export type ValueDecoder = (encoded: Encoded, base?: unknown) => unknown;

/** Creates a {@linkcode ValueDecoder}. Each stored value and list item is decoded once, then shared. */
export function createValueDecoder(load: (id: string) => { encoded: Encoded; bytes: number }): ValueDecoder {
  const values = new Map<string, { value: unknown; bytes: number }>();
  const items = new WeakMap<object, unknown>();
  let expanded = 0;

  function resolve(id: string, depth: number): unknown {
    let known = values.get(id);
    if (!known) {
      const outer = expanded;
      const { encoded, bytes } = load(id);
      expanded = bytes;
      known = { value: decode(encoded, undefined, depth + 1), bytes: expanded };
      values.set(id, known);
      expanded = outer;
    }
    expanded += known.bytes;
    if (expanded > MAX_VALUE_BYTES) throw new Error("a value expands to more than 512 MB");
    return known.value;
  }

  function decodeItem(encoded: Encoded, depth: number): unknown {
    if (typeof encoded !== "object" || encoded === null) return encoded;
    if (!items.has(encoded)) items.set(encoded, decode(encoded, undefined, depth));
    return items.get(encoded);
  }

  function decodeList(steps: unknown, base: unknown, depth: number): unknown[] {
    if (!Array.isArray(steps) || !Array.isArray(base)) throw new Error("a list's base is missing");
    let list: unknown[] = [];
    for (const { copy, add } of steps) {
      if (copy && !(copy[1] <= base.length)) throw new Error("a list is longer than its base");
      const part = copy
        ? (copy[0] === 0 && copy[1] === base.length ? base : base.slice(copy[0], copy[1]))
        : add.map((item: Encoded) => decodeItem(item, depth));
      // Copying is quickest for the usual two steps, and appending keeps many steps linear.
      if (steps.length <= 2) list = list.length === 0 ? part : list.concat(part);
      else for (const item of part) list.push(item);
      if (list.length > MAX_LIST_ITEMS) throw new Error("a list has more than a million items");
    }
    return list;
  }

  function decodeFields(fields: object, base: unknown, depth: number): Record<string, unknown> {
    const before = (key: string): unknown => isRecord(base) && Object.hasOwn(base, key) ? base[key] : undefined;
    return Object.fromEntries(Object.entries(fields).map(([key, child]) => [key, decode(child, before(key), depth)]));
  }

  function decodePiece(piece: Encoded, depth: number): string {
    const text = Array.isArray(piece) ? resolve(piece[0], depth) : decode(piece, undefined, depth);
    if (typeof text !== "string") throw new Error("a piece of a text is not text");
    return Array.isArray(piece) ? text.slice(piece[1], piece[2]) : text;
  }

  function decode(encoded: Encoded, base: unknown, depth: number): unknown {
    if (typeof encoded !== "object" || encoded === null) return encoded;
    if (++depth > MAX_NESTING * 2) throw new Error("its values refer to each other in a cycle");
    if (Array.isArray(encoded)) return encoded.map((item) => decodeItem(item, depth));
    const keys = Object.keys(encoded);
    if (keys.length !== 1 || !OPERATORS.has(keys[0])) return decodeFields(encoded, base, depth);
    const operand = (encoded as Record<string, unknown>)[keys[0]];
    switch (keys[0]) {
      case "$":
        return resolve(String(operand), depth);
      case "$join":
        return (operand as Encoded[]).reduce((text: string, piece) => text + decodePiece(piece, depth), "");
      case "$json":
        return JSON.stringify(decode(operand, undefined, depth));
      case "$raw":
        return decodeFields(operand as object, base, depth);
      case "$list":
        return decodeList(operand, base, depth);
      default:
        if (base === undefined) throw new Error("its base is missing");
        return keys[0] === "$same" ? base : { ...base, ...decode(operand, base, depth) as object };
    }
  }

  return (encoded, base) => {
    expanded = 0;
    return decode(encoded, base, 0);
  };
}
