import { isRecord } from "../../_shared/is_record.ts";
import { optionalText } from "../../_shared/stored_text.ts";
import { contextAt, contextEntries, entryMessages, projectEntries } from "../../sessions/context_at.ts";
import type { Session } from "../../sessions/parse_session.ts";
import { readUsage } from "../../sessions/read_usage.ts";
import type { Message, SessionEntry } from "../../sessions/types.ts";
import type { SummaryDetails } from "../types.ts";
import { answerFacts, type CallFacts, type StoredCall } from "./stored_call.ts";
import { optionalTime, readTexts } from "./stored_values.ts";

/** The model and thinking level in force at an entry. */
export type ModelChoice = Pick<CallFacts, "provider" | "model" | "api" | "thinkingLevel">;

const isConversation = (message: Message): boolean => message.role !== "system" && message.excludeFromContext !== true;

function compactionDetails(session: Session, entry: SessionEntry): SummaryDetails {
  const inForce = contextEntries(session, entry.parentId);
  const cut = inForce.findIndex(({ id }) => id === entry.firstKeptEntryId);
  const previous = inForce[0]?.type === "compaction" ? inForce[0] : undefined;
  const dropped = inForce.slice(previous ? 1 : 0, cut < 0 ? undefined : cut);
  const files = isRecord(entry.details) ? entry.details : undefined;
  return {
    firstKeptEntryId: optionalText(entry.firstKeptEntryId),
    tokensBefore: typeof entry.tokensBefore === "number" ? entry.tokensBefore : undefined,
    previousSummary: optionalText(previous?.summary),
    messagesToSummarize: projectEntries(dropped, inForce).filter(isConversation),
    turnPrefixMessages: [],
    // The session does not tell written files from edited ones.
    fileOps: files && { read: readTexts(files.readFiles), written: [], edited: readTexts(files.modifiedFiles) },
    summary: optionalText(entry.summary),
  };
}

function branchDetails(session: Session, entry: SessionEntry): SummaryDetails {
  const shared = new Set(session.branch(entry.parentId));
  const left = session.branch(optionalText(entry.fromId) ?? null).filter((candidate) => !shared.has(candidate));
  const messagesToSummarize = left.flatMap(entryMessages).filter(isConversation);
  return { messagesToSummarize, turnPrefixMessages: [], summary: optionalText(entry.summary) };
}

/** Whether a message is a shell run typed with `!!`, which is in the session but never sent. */
export function isUnsent(message: Message): boolean {
  return message.role === "bashExecution" && message.excludeFromContext === true;
}

function sentMessages(session: Session, entry: SessionEntry, hasUnsent: boolean | undefined): readonly Message[] {
  const messages = contextAt(session, entry.parentId);
  return hasUnsent ? messages.filter((message) => !isUnsent(message)) : messages;
}

/**
 * The call behind an answer, a compaction or a branch summary, from the session file alone. `notBefore` keeps calls in
 * file order where times are missing or run backwards.
 */
export function reconstructCall(
  session: Session,
  entry: SessionEntry,
  { choice, hasUnsent }: { choice: ModelChoice; hasUnsent?: boolean },
  notBefore: number,
): StoredCall {
  const answer = entry.message;
  const savedAt = optionalTime(entry.timestamp);
  const askedAt = optionalTime(answer?.timestamp);
  const startedAt = Math.max(notBefore, askedAt ?? savedAt ?? 0);
  const details = (): SummaryDetails =>
    (entry.type === "compaction" ? compactionDetails : branchDetails)(session, entry);
  const usage = readUsage(entry.usage) ?? null;
  const facts: CallFacts = {
    id: `entry-${entry.id}`,
    kind: answer ? "agent" : entry.type as "compaction" | "branch_summary",
    status: "ok",
    source: "reconstructed",
    ...choice,
    entryId: entry.id,
    parentEntryId: (entry.type === "branch_summary" ? session.entry(optionalText(entry.fromId))?.id : undefined) ??
      entry.parentId ?? undefined,
    toolNames: [],
    startedAt,
    endedAt: askedAt !== undefined && savedAt !== undefined && savedAt >= startedAt ? savedAt : undefined,
    usage,
    masked: 0,
    ...(answer && answerFacts(answer)),
  };
  return {
    facts,
    messages: () => answer ? sentMessages(session, entry, hasUnsent) : details().messagesToSummarize,
    payload: () => undefined,
    output: () => answer ?? { role: "assistant", content: [{ type: "text", text: optionalText(entry.summary) ?? "" }] },
    attempts: () => [],
    summaryDetails: () => answer ? undefined : details(),
  };
}
