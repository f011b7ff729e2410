import { storedRecap } from "../sessions/stored_recap.ts";
import type { SessionEntry } from "../sessions/types.ts";

/** A recap as a session holds it. */
export interface StoredRecap {
  /** The line as it was stored. Any tool may have written it, so treat it as untrusted text. */
  text: string;
  /** The last entry that the recap took into account. */
  lastSummarizedLeafId?: string;
  /** When it was made, in epoch milliseconds. */
  updatedAt?: number;
}

/** A branch's newest recap, and how far it reaches. */
export interface RecapPosition {
  recap?: StoredRecap;
  /** How many of the branch's entries the recap covers. */
  covered: number;
  /** Whether anything was said after those. */
  stale: boolean;
}

// Usage, labels, settings and cache warming move the leaf too, but give a recap nothing new.
const saysSomething = ({ type, message }: SessionEntry): boolean =>
  type === "branch_summary" || message?.role === "user" || message?.role === "assistant";

/** Finds the newest recap on a branch, whose entries run from the root to the leaf. */
export function locateRecap(branch: readonly SessionEntry[]): RecapPosition {
  const index = branch.findLastIndex((entry) => storedRecap(entry) !== undefined);
  if (index < 0) return { covered: 0, stale: branch.some(saysSomething) };
  const { lastSummarizedLeafId: leafId, updatedAt } = branch[index].data as Record<string, unknown>;
  const recap = {
    text: storedRecap(branch[index])!.trim(),
    lastSummarizedLeafId: typeof leafId === "string" ? leafId : undefined,
    updatedAt: typeof updatedAt === "number" ? updatedAt : undefined,
  };
  const covered = branch.findLastIndex((entry) => entry.id === leafId) + 1 || index;
  return { recap, covered, stale: branch.findLastIndex(saysSomething) >= covered };
}
