import type { ByteSource } from "../../sessions/byte_source.ts";

const CHUNK_BYTES = 256 * 1024;

/** A session's lines as they are now, read only as fast as the client takes them. */
export function sessionStream(source: ByteSource): ReadableStream<Uint8Array> {
  const size = source.size();
  let offset = 0;
  return new ReadableStream({
    pull(controller) {
      const chunk = source.read(offset, Math.min(CHUNK_BYTES, size - offset));
      offset += chunk.length;
      if (chunk.length > 0) controller.enqueue(chunk);
      else controller.close();
    },
  });
}
