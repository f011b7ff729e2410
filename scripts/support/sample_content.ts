import { Buffer } from "node:buffer";
import { crc32, deflateSync } from "node:zlib";

const WORDS =
  ("the a of to in and is that for it with as on not this by from or at which parser token buffer request " +
    "handler value index module return const function import export string number result error stream cache record " +
    "session branch message update render config option default length offset reader writer queue worker timer").split(
      " ",
    );

/** Gives numbers from 0 up to 1, the same ones for the same seed. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => (state = Math.imul(state, 1664525) + 1013904223 >>> 0) / 2 ** 32;
}

/** Lines of words, exactly `length` characters long, that differ from seed to seed. */
export function sampleText(seed: number, length: number): string {
  const random = seededRandom(seed);
  let text = `Sample ${seed}:`;
  while (text.length < length) text += (random() < 0.08 ? "\n" : " ") + WORDS[Math.floor(random() * WORDS.length)];
  return `${text.slice(0, length - 1)}.`;
}

/** A square PNG of noise, about `3 * side * side` bytes long, that differs from seed to seed. */
export function samplePng(seed: number, side = 180): Buffer {
  const random = seededRandom(seed);
  const uint32 = (value: number): Buffer => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (type: string, data: Buffer): Buffer => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
  };
  // Each row starts with its filter type, 0.
  const row = 1 + 3 * side;
  const pixels = Uint8Array.from({ length: row * side }, (_, index) => index % row === 0 ? 0 : random() * 256);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([uint32(side), uint32(side), Buffer.from([8, 2, 0, 0, 0])])),
    chunk("IDAT", deflateSync(pixels)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}
