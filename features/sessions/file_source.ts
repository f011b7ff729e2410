import { Buffer } from "node:buffer";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import type { ByteSource } from "./byte_source.ts";

/** Up to `length` bytes of an open file. */
export function readAt(descriptor: number, offset: number, length: number): Uint8Array {
  const buffer = Buffer.allocUnsafe(length);
  return buffer.subarray(0, readSync(descriptor, buffer, 0, length, offset));
}

/** A file as a {@linkcode ByteSource}. It holds no handle between reads, so there is nothing to close. */
export function createFileSource(path: string): ByteSource {
  return {
    name: path,
    size() {
      try {
        const stats = statSync(path);
        return stats.isFile() ? stats.size : 0;
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === "ENOENT" || code === "ENOTDIR") return 0;
        throw error;
      }
    },
    read(offset, length) {
      const descriptor = openSync(path, "r");
      try {
        return readAt(descriptor, offset, length);
      } finally {
        closeSync(descriptor);
      }
    },
  };
}
