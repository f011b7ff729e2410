import { isRecord } from "../_shared/is_record.ts";

/** A line that nests deeper is skipped: `JSON.stringify` and every recursive walk would overflow the stack. */
export const MAX_NESTING = 500;

const decoder = new TextDecoder();

function nestsTooDeep(value: object, depth: number): boolean {
  if (depth > MAX_NESTING) return true;
  for (const child of Array.isArray(value) ? value : Object.values(value)) {
    if (typeof child === "object" && child !== null && nestsTooDeep(child, depth + 1)) return true;
  }
  return false;
}

/** The object on a JSONL line, or `undefined` for a blank one. Throws a reason that follows "line 3 ...". */
export function parseLine(bytes: Uint8Array): Record<string, unknown> | undefined {
  const text = decoder.decode(bytes);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    if (text.trim() === "") return undefined;
    throw new Error("is not JSON");
  }
  if (!isRecord(value)) throw new Error("is not a JSON object");
  if (text.length > MAX_NESTING * 2 && nestsTooDeep(value, 1)) throw new Error(`nests deeper than ${MAX_NESTING}`);
  return value;
}

/** {@linkcode parseLine} for a reader that has no use for the reason why a line is bad. */
export function parseOrSkip(bytes: Uint8Array): Record<string, unknown> | undefined {
  try {
    return parseLine(bytes);
  } catch {
    return undefined;
  }
}
