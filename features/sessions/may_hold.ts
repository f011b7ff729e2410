import type { Buffer } from "node:buffer";
import process from "node:process";

/** Rules a window out quickly. Node finds a few bytes far faster than many, and Deno is fast only on strings. */
export function mayHold(bytes: Buffer, text: string): boolean {
  const ending = text.slice(-6);
  return process.versions.deno ? bytes.toString("latin1").includes(ending) : bytes.includes(ending, 0, "latin1");
}
