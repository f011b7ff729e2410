import { copyText } from "../../_shared/copy_text.ts";
import { isRecord } from "../../_shared/is_record.ts";
import { singleSpaced } from "../../_shared/single_spaced.ts";
import { contentBlocks, messageText, toolCalls } from "../message_text.ts";
import { storedRecap } from "../stored_recap.ts";
import type { Message } from "../types.ts";
import type { HitKind, SearchHit } from "./types.ts";

const BEFORE = 50;
const AFTER = 110;
const KIND_BY_ROLE = new Map<unknown, HitKind>([
  ["user", "user"],
  ["assistant", "assistant"],
  ["toolResult", "tool result"],
  ["bashExecution", "shell"],
  ["custom", "extension"],
  ["hookMessage", "extension"],
]);

function scalars(value: unknown): unknown[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(scalars) : [value];
}

/** What an entry says. The system prompt is left out, being much the same in every session. */
function* texts(entry: Record<string, unknown>): Generator<[HitKind, unknown]> {
  yield ["recap", storedRecap(entry)];
  if (entry.type === "session_info") yield ["name", entry.name];
  if (entry.type === "label") yield ["label", entry.label];
  if (entry.type === "compaction" || entry.type === "branch_summary") yield ["summary", entry.summary];
  if (entry.type === "custom_message") yield ["extension", messageText({ ...entry, role: "custom" })];
  if (entry.type !== "message" || !isRecord(entry.message)) return;
  const message = entry.message as Message;
  const kind = KIND_BY_ROLE.get(message.role);
  if (!kind) return;
  // Part by part: a phrase that spanned two would be found here, but not in the line's bytes.
  if (kind === "shell") yield* [[kind, message.command], [kind, message.output]];
  for (const block of contentBlocks(message)) yield [kind, block.text];
  for (const block of contentBlocks(message)) yield ["thinking", block.thinking];
  for (const call of toolCalls(message)) for (const value of scalars(call.arguments)) yield ["tool call", value];
}

/** The first place where an entry's text matches, with a snippet. */
export function entryHit(entry: Record<string, unknown>, pattern: RegExp): Omit<SearchHit, "entryId"> | undefined {
  for (const [kind, text] of texts(entry)) {
    const match = typeof text === "string" && pattern.exec(text);
    if (!match) continue;
    const start = match.index;
    const end = start + match[0].length;
    const piece = (from: number, to: number): string =>
      // A cut may have halved an emoji.
      singleSpaced(copyText(text.slice(Math.max(0, from), to)).replace(/\p{Cs}/gu, ""));
    return {
      kind,
      before: (start > BEFORE ? "…" : "") + piece(start - BEFORE, start).trimStart(),
      match: piece(start, end),
      after: piece(end, end + AFTER).trimEnd() + (end + AFTER < text.length ? "…" : ""),
    };
  }
}
