import { excerpt } from "../../_shared/excerpt.ts";
import { optionalText } from "../../_shared/stored_text.ts";
import { messageText } from "../../sessions/message_text.ts";
import type { Session } from "../../sessions/parse_session.ts";
import { readUsage, tokensKey } from "../../sessions/read_usage.ts";
import type { SessionEntry } from "../../sessions/types.ts";
import type { CallKind } from "../types.ts";
import { isUnsent, type ModelChoice, reconstructCall } from "./reconstruct_call.ts";
import { PROMPT_LENGTH, type StoredCall } from "./stored_call.ts";
import { optionalTime } from "./stored_values.ts";

// Pi saves a result within moments of the call's end, and within this on a very busy machine.
const SAVE_DELAY_MS = 10_000;

/** Where a branch stands after an entry. */
export interface Position {
  prompt?: string;
  /** Answers since that prompt. A failed one does not count, since its retry is the same turn. */
  turns: number;
  choice: ModelChoice;
  /** Whether the branch has a message that is never sent. */
  hasUnsent?: boolean;
}

/** What the session file tells of its calls. */
export interface SessionCalls {
  /** One call for each answer, compaction and branch summary, by entry id, in file order. */
  readonly reconstructed: ReadonlyMap<string, StoredCall>;
  position(entryId: string | null | undefined): Position;
  /** The entry that holds a recorded call's result, if the session has it yet. */
  entryOf(call: StoredCall): string | undefined;
  /** The answer that began when a call did, for a call whose end was never recorded. */
  answerBegunWith(call: StoredCall): string | undefined;
  /** Takes in the entries added since the last update. */
  update(): void;
}

const START: Position = { turns: 0, choice: {} };

function advance(position: Position, entry: SessionEntry): Position {
  const { message } = entry;
  const choose = (choice: ModelChoice): Position => ({ ...position, choice: { ...position.choice, ...choice } });
  if (message?.role === "user") return { ...position, prompt: excerpt(messageText(message), PROMPT_LENGTH), turns: 0 };
  if (message && isUnsent(message)) return { ...position, hasUnsent: true };
  if (entry.type === "thinking_level_change") return choose({ thinkingLevel: optionalText(entry.thinkingLevel) });
  if (entry.type === "model_change") {
    return choose({ provider: optionalText(entry.provider), model: optionalText(entry.modelId), api: undefined });
  }
  if (message?.role !== "assistant") return position;
  const choice = {
    provider: optionalText(message.provider),
    model: optionalText(message.model),
    api: optionalText(message.api),
    thinkingLevel: optionalText(message.thinkingLevel) ?? position.choice.thinkingLevel,
  };
  return { ...position, turns: position.turns + (message.stopReason === "error" ? 0 : 1), choice };
}

function resultKind(entry: SessionEntry): CallKind | undefined {
  if (entry.message?.role === "assistant") return "agent";
  if (entry.type === "compaction" || entry.type === "branch_summary") return entry.type;
  return entry.type === "usage" && entry.kind === "cache_warm" ? "cache_warm" : undefined;
}

/** Creates the {@linkcode SessionCalls} of a session, not yet updated. */
export function createSessionCalls(session: Session): SessionCalls {
  const positions = new Map<string, Position>();
  const reconstructed = new Map<string, StoredCall>();
  const answersByTime = new Map<unknown, SessionEntry[]>();
  const answersByParent = new Map<unknown, SessionEntry[]>();
  const otherResults = new Map<unknown, SessionEntry[]>();
  const reportsByTokens = new Map<unknown, SessionEntry[]>();
  let latest = 0;
  const position = (id: string | null | undefined): Position => positions.get(id!) ?? START;
  const addTo = (index: Map<unknown, SessionEntry[]>, key: unknown, entry: SessionEntry): unknown =>
    index.get(key)?.push(entry) ?? index.set(key, [entry]);

  function add(entry: SessionEntry): void {
    const after = advance(position(entry.parentId), entry);
    positions.set(entry.id, after);
    const kind = resultKind(entry);
    const reported = kind === undefined && entry.type === "usage" && readUsage(entry.usage);
    if (reported) addTo(reportsByTokens, tokensKey(reported), entry);
    if (kind === undefined) return;
    if (kind === "agent") {
      addTo(answersByTime, entry.message!.timestamp, entry);
      addTo(answersByParent, entry.parentId, entry);
    } else addTo(otherResults, kind, entry);
    if (kind === "cache_warm") return;
    const call = reconstructCall(session, entry, after, latest);
    latest = call.facts.startedAt;
    reconstructed.set(entry.id, call);
  }

  function entryOf({ facts, answerAt, hasNoEntry }: StoredCall): string | undefined {
    if (facts.entryId !== undefined) return session.entry(facts.entryId)?.id;
    if (hasNoEntry || facts.endedAt === undefined) return undefined;
    const { endedAt } = facts;
    const savedSoonAfter = (since: number) => (entry: SessionEntry): boolean => {
      const savedAt = optionalTime(entry.timestamp) ?? -Infinity;
      return savedAt >= since && savedAt <= endedAt + SAVE_DELAY_MS;
    };
    if (facts.kind === "extension") {
      // An extension's usage entry does not name its call.
      const reports = facts.usage ? reportsByTokens.get(tokensKey(facts.usage)) : undefined;
      return reports?.find(savedSoonAfter(facts.startedAt))?.id;
    }
    if (facts.kind !== "agent") {
      return facts.status === "ok"
        ? otherResults.get(facts.kind)?.find(savedSoonAfter(facts.startedAt))?.id
        : undefined;
    }
    const twins = answerAt === undefined ? [] : answersByTime.get(answerAt) ?? [];
    const twin = twins.find((entry) => entry.parentId === facts.parentEntryId) ??
      (twins.length === 1 ? twins[0] : undefined);
    if (twin || facts.status === "interrupted") return twin?.id;
    // pi-trace-viewer kept no answer of a failed call, and an extension may replace an answer before it is saved.
    return answersByParent.get(facts.parentEntryId)?.find(savedSoonAfter(facts.startedAt))?.id;
  }

  return {
    reconstructed,
    position,
    entryOf,
    answerBegunWith: ({ facts: { parentEntryId, startedAt } }) =>
      answersByParent.get(parentEntryId)?.find((entry) => {
        const delay = (optionalTime(entry.message!.timestamp) ?? NaN) - startedAt;
        return delay >= 0 && delay <= SAVE_DELAY_MS;
      })?.id,
    update() {
      for (let index = positions.size; index < session.entries.length; index++) add(session.entries[index]);
    },
  };
}
