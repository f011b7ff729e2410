// A regular expression that ignores case reads about as fast as `JSON.parse`. SIMD compares sixteen places at once.
import { SCAN_BYTES } from "./scan_bytes.generated.ts";

// Half of the module's memory, which leaves room for a word that crosses the piece's end.
const PIECE_BYTES = 64 * 1024;
const MOST_COMPARED = 64;

interface Scanner {
  memory: Uint8Array;
  scan(at: number, end: number, probes: number, b: number, c: number, d: number): number;
}

let scanner: Scanner | undefined;

function createScanner(): Scanner {
  const code = Uint8Array.from(atob(SCAN_BYTES), (byte) => byte.charCodeAt(0));
  const { memory, scan } = new WebAssembly.Instance(new WebAssembly.Module(code)).exports;
  return { memory: new Uint8Array((memory as WebAssembly.Memory).buffer), scan: scan as Scanner["scan"] };
}

/**
 * The first offset from `from` on that `confirm` agrees to, or -1. It is asked wherever the bytes of `word` start, in any
 * ASCII case, and at a few places that only look alike.
 */
export function findWord(bytes: Uint8Array, word: string, from: number, confirm: (offset: number) => boolean): number {
  const { memory, scan } = scanner ??= createScanner();
  const d = Math.min(word.length, MOST_COMPARED) - 1;
  const [b, c] = [Math.round(d / 3), Math.round(d * 2 / 3)];
  const probes = [d, c, b, 0].reduce((packed, index) => packed << 8 | word.charCodeAt(index) | 0x20, 0);
  for (let start = from; start + d < bytes.length; start += PIECE_BYTES) {
    const piece = bytes.subarray(start, start + PIECE_BYTES + d);
    memory.set(piece);
    const end = piece.length - d;
    for (let at = 0; (at = scan(at, end, probes, b, c, d)) < end; at++) if (confirm(start + at)) return start + at;
  }
  return -1;
}
