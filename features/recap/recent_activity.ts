import { isRecord } from "../_shared/is_record.ts";
import { lastPathPart } from "../_shared/last_path_part.ts";
import { singleSpaced } from "../_shared/single_spaced.ts";
import { messageText, toolCalls } from "../sessions/message_text.ts";
import type { Message, SessionEntry } from "../sessions/types.ts";
import { bothEnds } from "./both_ends.ts";

/** One thing that was said or done. Tool output, thinking and shell runs are never among them. */
export interface Activity {
  kind: "request" | "answer" | "compaction" | "branch_summary" | "changed_file" | "read_file";
  /** For a file, its name. */
  text: string;
  /** Its entry's place on the branch. */
  index: number;
}

const CHANGING_TOOL = /edit|write|patch|create/i;
const READING_TOOL = /read/i;
const LONG_TEXT = 40_000;
// Further back only requests and summaries count, which keeps a very long run quick.
const MAX_ANSWERS = 500;
// Pi and Claudian put skills, attached files and notes into the user's message as elements on lines of their own.
const ATTACHMENT = /^<([a-z][\w-]*)( [^<>\n]*)?>/gm;

/** What the user typed, without attachments. When that is nothing, the attachments' names. */
function typedText(text: string): string {
  const names: string[] = [];
  const unclosed = new Set<string>();
  let typed = "";
  let from = 0;
  for (const { 1: tag, 2: attributes, index } of text.matchAll(ATTACHMENT)) {
    if (index < from || unclosed.has(tag)) continue;
    const end = text.indexOf(`</${tag}>`, index);
    if (end < 0) {
      if (unclosed.add(tag).size > 8) break;
      continue;
    }
    typed += text.slice(from, index);
    from = end + tag.length + 3;
    names.push(lastPathPart(/name="([^"]*)"/.exec(attributes ?? "")?.[1] ?? ""));
  }
  // A prompt that is one unnamed element, such as <task>…</task>, is the request itself.
  return (typed + text.slice(from)).trim() || names.join(" ").trim() || text.replace(/<\/?[\w-]+>/g, "").trim();
}

function* fromMessage(message: Message, index: number): Generator<Activity> {
  for (const call of toolCalls(message).reverse()) {
    const path = isRecord(call.arguments) ? call.arguments.path ?? call.arguments.file_path : undefined;
    const kind = CHANGING_TOOL.test(call.name) ? "changed_file" : READING_TOOL.test(call.name) && "read_file";
    if (kind && typeof path === "string") {
      yield { kind, text: singleSpaced(lastPathPart(path.slice(-500))), index };
    }
  }
  const text = message.role === "user" ? typedText(messageText(message)) : messageText(message).trim();
  if (text) yield { kind: message.role === "user" ? "request" : "answer", text: bothEnds(text, LONG_TEXT), index };
}

/** What happened on a branch, newest first. It is lazy, so a reader pays only for as far as it looks back. */
export function* recentActivity(branch: readonly SessionEntry[]): Generator<Activity> {
  // Text that was edited out of the model's context must not come back through a recap.
  const replacements = new Map<unknown, unknown>();
  let answers = 0;
  for (let index = branch.length - 1; index >= 0; index--) {
    const { type, id, message, summary, targetId, replacement } = branch[index];
    if (type === "context_edit" && !replacements.has(targetId)) replacements.set(targetId, replacement);
    if ((type === "compaction" || type === "branch_summary") && typeof summary === "string") {
      yield { kind: type, text: summary, index };
    }
    if (message?.role !== "user" && (message?.role !== "assistant" || ++answers > MAX_ANSWERS)) continue;
    const edit = replacements.has(id) ? replacements.get(id) : message;
    if (isRecord(edit)) yield* fromMessage({ role: message.role, content: edit.content as Message["content"] }, index);
  }
}
