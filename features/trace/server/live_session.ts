import { type ByteSource, createMemorySource, type MemorySource } from "../../sessions/byte_source.ts";
import { SESSION_VERSION } from "../../sessions/parse_header.ts";
import type { LiveEvent } from "../live_events.ts";
import { createLiveActivity, type LiveActivity } from "./live_activity.ts";

/** The session that the serving Pi runs: its activity, and the lines that are on no disk. */
export interface LiveSession {
  readonly id: string;
  readonly file: string | undefined;
  readonly activity: LiveActivity;
  /** The session's own lines, or a bare header while there are none. */
  sessionSource(): ByteSource;
  /** The trace segments in memory, oldest first. */
  traceSources(): ByteSource[];
  take(event: LiveEvent): void;
}

const encoder = new TextEncoder();

/** Creates the {@linkcode LiveSession} that a `session` event announces. */
export function createLiveSession({ sessionId: id, cwd, file }: Extract<LiveEvent, { type: "session" }>): LiveSession {
  const activity = createLiveActivity();
  const header = `${JSON.stringify({ type: "session", version: SESSION_VERSION, id, cwd })}\n`;
  const bareHeader = createMemorySource("memory", encoder.encode(header));
  const segments = new Map<number, MemorySource>();
  return {
    id,
    file,
    activity,
    sessionSource: () => segments.get(0) ?? bareHeader,
    traceSources: () => [...segments].flatMap(([number, source]) => number > 0 ? source : []),
    take(event) {
      if (event.type !== "memory") return activity.take(event);
      for (const number of segments.keys()) if (number > 0 && number < event.oldestSegment) segments.delete(number);
      if (!segments.has(event.segment)) segments.set(event.segment, createMemorySource("memory"));
      segments.get(event.segment)!.append(encoder.encode(event.lines));
    },
  };
}
