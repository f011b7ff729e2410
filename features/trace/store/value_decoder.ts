import { isRecord } from "../../_shared/is_record.ts";
import { MAX_NESTING } from "../../sessions/parse_line.ts";
import { applyListSteps } from "./apply_list_steps.ts";
import { type Encoded, OPERATORS } from "./records.ts";
import { createExtentMeter } from "./value_extent.ts";

// References can multiply, so a small damaged file could otherwise describe a value that fills the memory.
const MAX_VALUE_MB = 500;
const MAX_TEXT_MB = 128;

/** Turns what a trace stores into what it stands for. Both methods throw, with the cause, when that is damaged. */
export interface ValueDecoder {
  /** A value that needs no base. */
  value(encoded: Encoded): unknown;
  /** The last of a chain of values, each stored against the one before it, and the first against `base`. */
  chain(steps: readonly Encoded[], base: unknown): unknown;
}

function checkLength(what: string, length: number, megabytes: number): void {
  if (length > megabytes * 1_000_000) throw new Error(`${what} expands to more than ${megabytes} MB`);
}

/** Creates a {@linkcode ValueDecoder}. Each stored value and list item is decoded once, then shared. */
export function createValueDecoder(load: (id: string) => Encoded): ValueDecoder {
  const values = new Map<string, unknown>();
  const items = new WeakMap<object, unknown>();
  const extentOf = createExtentMeter();
  // Of the chain under way: the lists that nobody else has seen yet, and the JSON text made so far.
  let unseenLists = new WeakSet<unknown[]>();
  let jsonLength = 0;

  function checkedLength(value: unknown): number {
    const { length, depth } = extentOf(value);
    if (depth > MAX_NESTING) throw new Error(`a value nests deeper than ${MAX_NESTING}`);
    checkLength("a value", length, MAX_VALUE_MB);
    return length;
  }

  function resolve(id: unknown, depth: number): unknown {
    if (typeof id !== "string") throw new Error("a reference has no id");
    if (!values.has(id)) {
      const value = decode(load(id), undefined, depth + 1);
      checkedLength(value);
      values.set(id, value);
    }
    return values.get(id);
  }

  function decodeItem(encoded: Encoded, depth: number): unknown {
    if (typeof encoded !== "object" || encoded === null) return encoded;
    if (!items.has(encoded)) items.set(encoded, decode(encoded, undefined, depth));
    return items.get(encoded);
  }

  function decodeList(steps: unknown[], base: unknown, depth: number): unknown[] {
    if (!Array.isArray(base)) throw new Error("the request that it is stored against is missing");
    const list = applyListSteps(steps, base, (item) => decodeItem(item, depth), unseenLists.has(base));
    unseenLists.add(list);
    return list;
  }

  function decodeFields(fields: object, base: unknown, depth: number): Record<string, unknown> {
    const before = (key: string): unknown => isRecord(base) && Object.hasOwn(base, key) ? base[key] : undefined;
    return Object.fromEntries(Object.entries(fields).map(([key, child]) => [key, decode(child, before(key), depth)]));
  }

  function decodeText(pieces: unknown[], depth: number): string {
    return pieces.reduce((text: string, piece) => {
      const whole = Array.isArray(piece) ? resolve(piece[0], depth) : decode(piece, undefined, depth);
      if (typeof whole !== "string") throw new Error("a piece of a text is not text");
      const [, start = 0, end = whole.length] = Array.isArray(piece) ? piece : [];
      if (!(Number.isInteger(start) && Number.isInteger(end) && 0 <= start && start <= end && end <= whole.length)) {
        throw new Error("a piece of a text lies outside its source");
      }
      checkLength("a text", text.length + end - start, MAX_TEXT_MB);
      return text + whole.slice(start, end);
    }, "");
  }

  function decode(encoded: Encoded, base: unknown, depth: number): unknown {
    if (typeof encoded !== "object" || encoded === null) return encoded;
    if (++depth > MAX_NESTING * 2) throw new Error("its values refer to each other in a cycle, or nest too deep");
    if (Array.isArray(encoded)) return encoded.map((item) => decodeItem(item, depth));
    const keys = Object.keys(encoded);
    const [operator] = keys;
    if (keys.length !== 1 || !OPERATORS.has(operator)) return decodeFields(encoded, base, depth);
    const operand = (encoded as Record<string, unknown>)[operator];
    if (operator === "$") return resolve(operand, depth);
    if (operator === "$join" && Array.isArray(operand)) return decodeText(operand, depth);
    if (operator === "$list" && Array.isArray(operand)) return decodeList(operand, base, depth);
    if (operator === "$raw" && isRecord(operand)) return decodeFields(operand, base, depth);
    if (operator === "$json") {
      const value = decode(operand, undefined, depth);
      checkLength("its JSON text", jsonLength += checkedLength(value), MAX_TEXT_MB);
      return JSON.stringify(value);
    }
    if (operator === "$same" || operator === "$patch") {
      if (base === undefined) throw new Error("the request that it is stored against is missing");
      if (operator === "$same") return base;
      const changed = decode(operand, base, depth);
      if (isRecord(base) && isRecord(changed)) return { ...base, ...changed };
    }
    throw new Error(`a "${operator}" has the wrong form`);
  }

  function chain(steps: readonly Encoded[], base: unknown): unknown {
    unseenLists = new WeakSet();
    jsonLength = 0;
    const value = steps.reduce((before, step) => decode(step, before, 0), base);
    checkedLength(value);
    return value;
  }

  return { chain, value: (encoded) => chain([encoded], undefined) };
}
