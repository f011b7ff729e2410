import { isRecord } from "../_shared/is_record.ts";
import type { SessionEntry } from "../sessions/types.ts";

/** The `customType` of the session entries that hold recaps. */
export const RECAP_ENTRY_TYPE = "session-synopsis-state";

/** A recap as a session holds it. */
export interface StoredRecap {
  /** The line as it was stored. Any tool may have written it, so treat it as untrusted text. */
  text: string;
  /** The last entry that the recap took into account. */
  lastSummarizedLeafId?: string;
  /** When it was made, in epoch milliseconds. */
  updatedAt?: number;
}

/** The recap in one entry, if it holds one. */
export function recapInEntry(entry: SessionEntry): StoredRecap | undefined {
  if (entry.type !== "custom" || entry.customType !== RECAP_ENTRY_TYPE || !isRecord(entry.data)) return undefined;
  const { synopsis, lastSummarizedLeafId, updatedAt } = entry.data;
  if (typeof synopsis !== "string" || synopsis.trim() === "") return undefined;
  return {
    text: synopsis.trim(),
    lastSummarizedLeafId: typeof lastSummarizedLeafId === "string" ? lastSummarizedLeafId : undefined,
    updatedAt: typeof updatedAt === "number" ? updatedAt : undefined,
  };
}

/**
 * The newest recap stored on a branch, whose entries run from the root to the leaf. Needs no permission.
 *
 * @example
 * ```ts
 * import { storedRecap } from "@pi-logbook/pi-logbook/recap";
 * import { findSession, readSession } from "@pi-logbook/pi-logbook/sessions";
 *
 * console.log(storedRecap(readSession(findSession("demo")).branch())?.text);
 * ```
 */
export function storedRecap(branch: readonly SessionEntry[]): StoredRecap | undefined {
  for (let index = branch.length - 1; index >= 0; index--) {
    const recap = recapInEntry(branch[index]);
    if (recap) return recap;
  }
}
