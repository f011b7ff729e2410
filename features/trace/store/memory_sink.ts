import type { Sink } from "./disk_sink.ts";

/** A segment ends this many characters after its first request. Two are kept, so the latest calls always stay. */
const SEGMENT_LENGTH = 16_000_000;

/** Lines of a trace that is held in memory. Each segment is a whole trace of its own, numbered from 1. */
export interface MemoryLines {
  segment: number;
  oldestSegment: number;
  lines: string;
}

/** A trace in bounded memory. */
export interface MemorySink extends Sink {
  /** All that it still holds, oldest first. */
  held(): MemoryLines[];
}

/** Creates a {@linkcode MemorySink} that passes each append on to `onLines`. */
export function createMemorySink(
  onLines: (lines: MemoryLines) => void,
  segmentLength: number = SEGMENT_LENGTH,
): MemorySink {
  let segments: { segment: number; appends: string[] }[] = [];
  let length = Infinity;
  let largest = 0;
  return {
    append(lines) {
      // The first request holds the whole context. Counting it would start a segment per call once that is large.
      const isNew = length - largest > segmentLength;
      if (isNew) {
        segments = [...segments.slice(-1), { segment: (segments.at(-1)?.segment ?? 0) + 1, appends: [] }];
        length = largest = 0;
      }
      const text = lines(isNew);
      const { segment, appends } = segments.at(-1)!;
      appends.push(text);
      length += text.length;
      largest = Math.max(largest, text.length);
      onLines({ segment, oldestSegment: segments[0].segment, lines: text });
    },
    held: () =>
      segments.flatMap(({ segment, appends }) =>
        appends.map((lines) => ({ segment, oldestSegment: segments[0].segment, lines }))
      ),
    close: () => void (segments = []),
  };
}
