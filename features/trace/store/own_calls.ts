// `--session-id` lets two sessions have one id, in two projects or one after the other, and so one trace file name.
import { lastPathPart } from "../../_shared/last_path_part.ts";
import type { Session } from "../../sessions/parse_session.ts";
import type { StoredCall } from "./stored_call.ts";

/**
 * The calls without those of a namesake: a session whose file has another name, and none of whose calls began at an
 * entry of this one. So a session that was renamed or copied keeps its calls.
 */
export function ownCalls(calls: readonly StoredCall[], session: Session, sessionPath: string): readonly StoredCall[] {
  const namesakes = new Set(calls.map(({ sessionFile }) => sessionFile));
  for (const file of namesakes) {
    if (file === undefined || lastPathPart(file) === lastPathPart(sessionPath)) namesakes.delete(file);
  }
  if (namesakes.size === 0) return calls;
  for (const { sessionFile, facts } of calls) if (session.entry(facts.parentEntryId)) namesakes.delete(sessionFile);
  return calls.filter(({ sessionFile }) => !namesakes.has(sessionFile));
}
