import type { Session } from "../../sessions/parse_session.ts";
import type { CallSummary } from "../types.ts";
import { createSessionCalls } from "./session_calls.ts";
import { type CallFacts, type StoredCall, writerOf } from "./stored_call.ts";
import { optionalTime } from "./stored_values.ts";

/** A call in its place among a session's calls. */
export interface ListedCall {
  summary: CallSummary;
  stored: StoredCall;
  /** What the session file alone tells of the same call, to fill what was not recorded. */
  reconstructed?: StoredCall;
}

/** The recorded calls to merge with those that the session implies. */
export interface RecordedLists {
  own: Iterable<StoredCall>;
  /** From the sessions that this one was forked from. Only those whose entry it inherited are listed. */
  ancestors: Iterable<StoredCall>;
}

/** Whether this is an agent's call whose end is not in its trace. */
export function lacksEnd({ kind, status, endedAt }: CallFacts): boolean {
  return kind === "agent" && endedAt === undefined && (status === "running" || status === "interrupted");
}

function outcomeOf({ status, toolNames, endedAt, usage, stopReason, error }: CallFacts): Partial<CallFacts> {
  return { status, toolNames, endedAt, usage, stopReason, error };
}

/** Gives a session's calls in time order, each once, from the best source that has it. */
export function createCallLister(
  session: Session,
  isAlive: (writer: string) => boolean,
): (recorded: RecordedLists) => ListedCall[] {
  const sessionCalls = createSessionCalls(session);
  const previous = new WeakMap<StoredCall, ListedCall & { facts: CallFacts }>();
  const forkedAt = session.header.parentSession ? optionalTime(session.header.timestamp) : undefined;

  function list(stored: StoredCall, number: number, entryId: string | undefined): ListedCall {
    const { facts } = stored;
    const reconstructed = sessionCalls.reconstructed.get(entryId!);
    const outcome = lacksEnd(facts) && reconstructed ? outcomeOf(reconstructed.facts) : undefined;
    const status = outcome?.status ??
      (facts.status === "running" && !isAlive(writerOf(facts.id)) ? "interrupted" : facts.status);
    const position = sessionCalls.position(facts.parentEntryId);
    const prompt = facts.prompt ?? position.prompt;
    const known = previous.get(stored);
    const old = known?.facts === facts ? known.summary : undefined;
    if (old?.number === number && old.entryId === entryId && old.status === status && old.prompt === prompt) {
      return known!;
    }
    const summary: CallSummary = {
      number,
      ...facts,
      status,
      inherited: facts.inherited || (forkedAt !== undefined && facts.startedAt < forkedAt) || undefined,
      turn: facts.kind === "agent" ? position.turns + 1 : undefined,
      entryId,
      prompt,
      // pi-trace-viewer kept no usage for a compaction or a failed call.
      usage: facts.usage ?? (facts.source === "imported" ? reconstructed?.facts.usage ?? null : null),
      ...outcome,
    };
    const listed = { summary, stored, reconstructed, facts };
    previous.set(stored, listed);
    return listed;
  }

  return ({ own, ancestors }) => {
    sessionCalls.update();
    const byId = new Map<string, { stored: StoredCall; entryId?: string }>();
    const entryOf = (stored: StoredCall): string | undefined => {
      const known = previous.get(stored);
      return (known?.facts === stored.facts ? known.summary.entryId : undefined) ?? sessionCalls.entryOf(stored);
    };
    for (const stored of ancestors) {
      const entryId = entryOf(stored);
      if (entryId !== undefined) byId.set(stored.facts.id, { stored, entryId });
    }
    for (const stored of own) byId.set(stored.facts.id, { stored, entryId: entryOf(stored) });
    const calls = [...byId.values()];
    const covered = new Set(calls.map(({ entryId }) => entryId));
    // The disk can fill up during a call that then goes on to finish.
    for (const call of calls) {
      if (call.entryId !== undefined || !lacksEnd(call.stored.facts)) continue;
      const entryId = sessionCalls.answerBegunWith(call.stored);
      if (!covered.has(entryId)) covered.add(call.entryId = entryId);
    }
    for (const [entryId, stored] of sessionCalls.reconstructed) {
      if (!covered.has(entryId)) calls.push({ stored, entryId });
    }
    calls.sort((a, b) => a.stored.facts.startedAt - b.stored.facts.startedAt);
    return calls.map(({ stored, entryId }, index) => list(stored, index + 1, entryId));
  };
}
