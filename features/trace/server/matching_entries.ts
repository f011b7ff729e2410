import { toolCalls } from "../../sessions/message_text.ts";
import type { Session } from "../../sessions/parse_session.ts";
import { outlineNode } from "./outline_node.ts";

// Bookkeeping, which would match nearly every entry or only by chance.
const UNREAD_FIELD = /^(id|type|role|api|provider|model|timestamp|stopReason|mimeType)$|(Id|Signature)$/;

function holds(value: unknown, pattern: RegExp): boolean {
  if (typeof value === "string") return pattern.test(value);
  if (typeof value !== "object" || value === null || "mimeType" in value) return false;
  return Object.entries(value).some(([name, field]) => !UNREAD_FIELD.test(name) && holds(field, pattern));
}

/** The ids of the entries, from position `first` on, whose text or label holds every word, in any letter case. */
export function matchingEntries(session: Session, words: string, first: number): string[] {
  const patterns = [...new Set(words.split(/\s+/))].map((word) =>
    new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "iu")
  );
  return session.entries.slice(first).flatMap((entry) => {
    // A result stands for its call in the tree, so it also matches by that call's arguments.
    const { title, callerId } = outlineNode(session, entry);
    const caller = session.entry(callerId)?.message;
    const call = caller && toolCalls(caller).find(({ id }) => id === entry.message!.toolCallId);
    const texts = [session.labels.get(entry.id), title, call?.arguments, entry];
    return patterns.every((pattern) => holds(texts, pattern)) ? entry.id : [];
  });
}
