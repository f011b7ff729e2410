/** A trace that can be removed. */
export interface PrunableTrace {
  /** Its file. */
  file: string;
  /** Its size. */
  bytes: number;
  /** When it was last written, in epoch milliseconds. */
  modifiedAt: number;
  /** The session that it records. */
  sessionId: string;
  /** Whether that session still has a file. If not, the trace is all that is left of it. */
  hasSession: boolean;
}

/** A file or folder that is left alone. */
export interface KeptFile {
  /** Its path. */
  file: string;
  /** Why, such as `a running Pi may have it open`. */
  reason: string;
}

/** What a prune would do. */
export interface PrunePlan {
  /** What it would remove, oldest first. */
  traces: PrunableTrace[];
  /** What is old enough, yet stays. */
  kept: KeptFile[];
}

/** What a prune did. */
export interface PruneResult {
  /** What it removed. */
  removed: PrunableTrace[];
  /** What stays because it changed after the plan was made. */
  kept: KeptFile[];
  /** What could not be removed. */
  failed: KeptFile[];
}
