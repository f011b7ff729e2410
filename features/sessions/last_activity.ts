import { isRecord } from "../_shared/is_record.ts";
import type { ByteSource } from "./byte_source.ts";
import { createLineReader, parseOrSkip } from "./line_reader.ts";

const FIRST_WINDOW_BYTES = 4096;
const LAST_WINDOW_BYTES = 4 * 1024 * 1024;

/** When a prompt or an answer was made, in epoch milliseconds. As in Pi's own list, no other entry is activity. */
export function activityTime({ type, message, timestamp }: Record<string, unknown>): number | undefined {
  if (type !== "message" || !isRecord(message)) return undefined;
  if (message.role !== "user" && message.role !== "assistant") return undefined;
  const time = new Date(typeof message.timestamp === "number" ? message.timestamp : String(timestamp)).getTime();
  return time > 0 ? time : undefined;
}

/** The time of the last prompt or answer, read from the end. `undefined` when there is none within a few megabytes. */
export function lastActivity(source: ByteSource, size: number): number | undefined {
  for (let window = FIRST_WINDOW_BYTES; window <= LAST_WINDOW_BYTES; window *= 4) {
    const start = Math.max(0, size - window);
    const lines: Uint8Array[] = [];
    const tail = {
      ...source,
      size: () => size - start,
      read: (at: number, length: number) => source.read(start + at, length),
    };
    createLineReader(tail, { line: (bytes) => lines.push(bytes), skip() {} }).advance();
    for (const line of lines.slice(start === 0 ? 0 : 1).reverse()) {
      const time = activityTime(parseOrSkip(line) ?? {});
      if (time !== undefined) return time;
    }
    if (start === 0) break;
  }
}
