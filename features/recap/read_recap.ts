import type { Session } from "../sessions/parse_session.ts";
import { localRecap } from "./local/local_recap.ts";
import { locateRecap } from "./locate_recap.ts";

/** What a session is about, in one line. */
export interface Recap {
  /** The line. It derives from the session's text, so treat it as untrusted. */
  text: string;
  /** `stored` when the session holds it; `local` when it was built just now from requests and file names. */
  source: "stored" | "local";
  /** Whether the conversation has gone on since a stored recap was made. */
  stale: boolean;
  /** Of a stored recap: the last entry that it took into account. */
  lastSummarizedLeafId?: string;
  /** Of a stored recap: when it was made, in epoch milliseconds. */
  updatedAt?: number;
}

/**
 * The recap of the branch that ends at `leafId`, by default the one that Pi resumes: the stored recap, else one built
 * locally, else `undefined` when nothing has been asked yet. It calls no model and needs no permission.
 *
 * @example
 * ```ts
 * import { readRecap } from "@pi-logbook/pi-logbook/recap";
 * import { findSession, readSession } from "@pi-logbook/pi-logbook/sessions";
 *
 * const recap = readRecap(readSession(findSession("demo")));
 * console.log(recap?.text, recap?.source);
 * ```
 */
export function readRecap(session: Session, leafId?: string): Recap | undefined {
  if (leafId !== undefined && !session.entry(leafId)) {
    throw new Error(`Cannot read the recap at "${leafId}": the session has no such entry`);
  }
  const branch = session.branch(leafId);
  const { recap, stale } = locateRecap(branch);
  if (recap) return { ...recap, source: "stored", stale };
  const text = localRecap(branch);
  return text === undefined ? undefined : { text, source: "local", stale: false };
}
