import { isRecord } from "../_shared/is_record.ts";
import { entryTime } from "./entry_time.ts";
import type { Session } from "./parse_session.ts";
import type { Message, SessionEntry } from "./types.ts";

const ROLES_WITH_BLOCKS = ["user", "assistant", "toolResult"];
// One entry always gives the same message objects, so two contexts can be compared by identity.
const messagesByEntry = new WeakMap<SessionEntry, Message[]>();
const messagesByEdit = new WeakMap<SessionEntry, Message[]>();
const lastContext = new WeakMap<Session, { entryId: string; messages: readonly Message[] }>();

function toMessages(entry: SessionEntry): Message[] {
  const { message, summary } = entry;
  if (message) {
    if (message.content != null) return [message];
    if (message.role === "system") return [{ ...message, content: "" }];
    return [ROLES_WITH_BLOCKS.includes(message.role) ? { ...message, content: [] } : message];
  }
  const timestamp = entryTime(entry);
  if (entry.type === "custom_message") {
    const { customType, display, details } = entry;
    return [{ role: "custom", customType, content: (entry.content ?? []) as string, display, details, timestamp }];
  }
  if (entry.type === "branch_summary" && summary) {
    return [{ role: "branchSummary", summary, fromId: entry.fromId, timestamp }];
  }
  if (entry.type !== "compaction") return [];
  const checkpoint = isRecord(entry.systemMessage) ? [entry.systemMessage as Message] : [];
  return [...checkpoint, { role: "compactionSummary", summary, tokensBefore: entry.tokensBefore, timestamp }];
}

/** The messages that an entry puts in the model's context, before any edit. */
export function entryMessages(entry: SessionEntry): Message[] {
  if (!messagesByEntry.has(entry)) messagesByEntry.set(entry, toMessages(entry));
  return messagesByEntry.get(entry)!;
}

function editedMessages(entry: SessionEntry, edit: SessionEntry): Message[] {
  const { replacement } = edit;
  if (!isRecord(replacement)) return [];
  const replace = (message: Message): Message => {
    if (message.role !== "custom" && !ROLES_WITH_BLOCKS.includes(message.role)) return message;
    const content = replacement.content as Message["content"];
    const needsBlocks = typeof content === "string" && message.role !== "user" && message.role !== "custom";
    return { ...message, content: needsBlocks ? [{ type: "text", text: content }] : content };
  };
  if (!messagesByEdit.has(edit)) messagesByEdit.set(edit, entryMessages(entry).map(replace));
  return messagesByEdit.get(edit)!;
}

/** The entries in force at `entryId`: the newest compaction, what it kept, and all that follows it. */
export function contextEntries(session: Session, entryId: string | null): SessionEntry[] {
  const after: SessionEntry[] = [];
  let compaction = session.entry(entryId);
  for (; compaction && compaction.type !== "compaction"; compaction = session.entry(compaction.parentId)) {
    after.push(compaction);
  }
  after.reverse();
  if (!compaction) return after;
  const kept: SessionEntry[] = [];
  const keepsAny = compaction.firstKeptEntryId !== compaction.id;
  for (let entry = session.entry(compaction.parentId); entry && keepsAny; entry = session.entry(entry.parentId)) {
    if (entry.message?.role !== "system" && entry.type !== "compaction") kept.push(entry);
    if (entry.id === compaction.firstKeptEntryId) return [compaction, ...kept.reverse(), ...after];
  }
  return [compaction, ...after];
}

/** The messages of context entries, after the edits among them. */
export function projectEntries(entries: readonly SessionEntry[], within: readonly SessionEntry[] = entries): Message[] {
  const edits = new Map(within.filter((entry) => entry.type === "context_edit").map((edit) => [edit.targetId, edit]));
  return entries.flatMap((entry) => {
    const edit = edits.get(entry.id);
    return edit ? editedMessages(entry, edit) : entryMessages(entry);
  });
}

/** What the entries after `earlierId` add to its context, or `undefined` when `entryId` does not simply continue it. */
export function messagesAdded(
  session: Session,
  earlierId: string | undefined,
  entryId: string | undefined,
): Message[] | undefined {
  const added: SessionEntry[] = [];
  for (let entry = session.entry(entryId); entry; entry = session.entry(entry.parentId)) {
    if (entry.id === earlierId) return added.reverse().flatMap(entryMessages);
    if (entry.type === "compaction" || entry.type === "context_edit") return undefined;
    added.push(entry);
  }
}

/**
 * The messages that Pi would send after `entryId`, with compactions and context edits applied. What extensions change
 * on the way to the model is not in a session file. Needs no permission.
 *
 * @example
 * ```ts
 * import { contextAt, findSession, readSession } from "@pi-logbook/pi-logbook/sessions";
 *
 * const session = readSession(findSession("demo"));
 * console.log(contextAt(session, session.entries.at(-1)!.id).map((message) => message.role));
 * ```
 */
export function contextAt(session: Session, entryId: string | null): readonly Message[] {
  if (entryId === null || !session.entry(entryId)) return [];
  // Building on the last context makes a pass over all calls cost only what each one adds.
  const last = lastContext.get(session);
  const added = last && messagesAdded(session, last.entryId, entryId);
  const messages = added ? last.messages.concat(added) : projectEntries(contextEntries(session, entryId));
  lastContext.set(session, { entryId, messages });
  return messages;
}
