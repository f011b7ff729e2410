import type { SessionEntry } from "../../sessions/types.ts";
import type { CallSummary, Trace } from "../types.ts";

/** What an agent call follows on its branch. */
export interface Lineage {
  previous?: CallSummary;
  /** The session entries between the two, newest first. */
  between: SessionEntry[];
}

/** Makes the function that gives the last agent call before a call on its branch, among those that `counts` accepts. */
export function createLineage(
  { calls, session }: Trace,
  counts: (call: CallSummary) => boolean = () => true,
): (call: CallSummary) => Lineage {
  const isCandidate = (call: CallSummary): boolean => call.kind === "agent" && counts(call);
  const byEntry = new Map<string | undefined, CallSummary[]>();
  for (const call of calls.filter(isCandidate)) {
    // A call that left no answer hangs on the entry that it began at.
    const id = call.entryId ?? call.parentEntryId;
    if (!byEntry.get(id)?.push(call)) byEntry.set(id, [call]);
  }
  return (call) => {
    const between: SessionEntry[] = [];
    let entry = session.entry(call.parentEntryId);
    if (!entry) {
      // With no place in the session's tree, time is the only order.
      let index = call.number - 2;
      while (index >= 0 && !isCandidate(calls[index])) index--;
      return { previous: calls[index], between };
    }
    for (; entry; entry = session.entry(entry.parentId)) {
      const previous = byEntry.get(entry.id)?.findLast((other) => other.number < call.number);
      if (previous) return { previous, between };
      between.push(entry);
    }
    return { between };
  };
}

/** Whether the thinking level changed. Where the earlier level is not known, the entries between the calls tell. */
export function hasNewThinkingLevel(from: CallSummary, to: CallSummary, between: readonly SessionEntry[]): boolean {
  if (!to.thinkingLevel || to.thinkingLevel === from.thinkingLevel) return false;
  return !!from.thinkingLevel || between.some((entry) => entry.type === "thinking_level_change");
}
