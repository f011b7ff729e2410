/** Bytes that may grow at the end: a file, or memory. Readers take this, so they also run in a browser. */
export interface ByteSource {
  /** What errors call it. */
  readonly name: string;
  /** Its size now; 0 for a missing file. */
  size(): number;
  /** Up to `length` bytes from `offset`. */
  read(offset: number, length: number): Uint8Array;
}

/** A {@linkcode ByteSource} in memory. */
export interface MemorySource extends ByteSource {
  /** Adds bytes at the end. */
  append(bytes: Uint8Array): void;
}

/** A source that starts with `initial` and grows by `append`. */
export function createMemorySource(name: string, initial: Uint8Array = new Uint8Array()): MemorySource {
  let buffer = initial;
  let used = initial.length;
  return {
    name,
    size: () => used,
    read: (offset, length) => buffer.subarray(offset, Math.min(used, offset + length)),
    append(bytes) {
      if (used + bytes.length > buffer.length) {
        const grown = new Uint8Array(Math.ceil((used + bytes.length) * 1.5));
        grown.set(buffer.subarray(0, used));
        buffer = grown;
      }
      buffer.set(bytes, used);
      used += bytes.length;
    },
  };
}
