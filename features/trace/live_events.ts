/** What a running Pi tells its viewer. Each event is plain data, so it can cross to another thread. */
export type LiveEvent =
  /** This Pi now runs that session. Without `file` it is held in memory, and `memory` events carry it. */
  | { type: "session"; sessionId: string; cwd: string; file?: string }
  /** This Pi has left the session, so its leaf, output and memory no longer apply. */
  | { type: "left"; sessionId: string }
  /** The session or its trace grew, or the leaf moved. `running` tells whether the agent is at work. */
  | { type: "changed"; sessionId: string; leafId: string | null; running: boolean }
  /**
   * Whole JSONL lines that are on no disk, to append to a memory source. Segment 0 is the session; each later one is
   * a trace of its own. Trace segments numbered below `oldestSegment` are dropped.
   */
  | { type: "memory"; sessionId: string; segment: number; oldestSegment: number; lines: string }
  /** Streamed output, to append to block `index` of a running call. A tool call's text is its arguments' JSON. */
  | {
    type: "output";
    sessionId: string;
    callId: string;
    index: number;
    block: "text" | "thinking" | "toolCall";
    toolName?: string;
    text: string;
  }
  /** A tool began, reported progress or ended. `output` is the end of all its output so far. */
  | { type: "tool"; sessionId: string; toolCallId: string; name: string; running: boolean; output?: string };

/** The viewer as a running Pi holds it. */
export interface LiveViewer {
  /** The port that it listens on. */
  readonly port: number;
  /** Whether it has stopped, by `close` or by a fault. */
  readonly closed: boolean;
  /** The address of a session's page, with the token. */
  url(sessionId: string): string;
  /** Passes an event on. It never throws and never waits. */
  send(event: LiveEvent): void;
  /** Stops serving. */
  close(): Promise<void>;
}
