import { Buffer } from "node:buffer";

/** Deeper values are not recorded. It is below the readers' limit, and it also stops at a cycle. */
const MAX_DEPTH = 200;

/** Throws once a walk is deeper than {@linkcode MAX_DEPTH}. */
export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new Error(`it nests deeper than ${MAX_DEPTH}`);
}

/** One level of a live value as it goes on the wire; `undefined` for what JSON leaves out. */
export function jsonView(value: unknown): unknown {
  if (typeof value === "object") {
    if (value === null || Array.isArray(value)) return value;
    const { toJSON, constructor } = value as { toJSON?: unknown; constructor?: unknown };
    if (constructor === Object && toJSON === undefined) return value;
    // Bedrock's client takes images as bytes and sends them as base64; Google's takes the abort signal as an argument.
    if (value instanceof Uint8Array) {
      return Buffer.from(value.buffer, value.byteOffset, value.length).toString("base64");
    }
    if (value instanceof AbortSignal) return undefined;
    return typeof toJSON === "function" ? toJSON.call(value) : value;
  }
  if (typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  return typeof value === "bigint" ? String(value) : undefined;
}
