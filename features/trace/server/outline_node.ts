import { excerpt } from "../../_shared/excerpt.ts";
import { asText } from "../../_shared/stored_text.ts";
import { entryMessages } from "../../sessions/context_at.ts";
import { messageText, toolCalls } from "../../sessions/message_text.ts";
import type { Session } from "../../sessions/parse_session.ts";
import type { Message, SessionEntry } from "../../sessions/types.ts";
import { describeMessage, PREVIEW_LENGTH, toolSubject, withinProject } from "./describe_message.ts";

/** The groups into which the page sorts entries. `state` is whatever the model never sees. */
export type NodeKind = "user" | "assistant" | "tool" | "shell" | "system" | "summary" | "custom" | "state";

/** An entry without its body: enough to draw the tree and to lay out the transcript. */
export interface OutlineNode {
  id: string;
  parentId: string | null;
  kind: NodeKind;
  /** A name to show before the text, such as the tool's. */
  title?: string;
  text: string;
  /** Of a tool result: the assistant entry that called the tool. */
  callerId?: string;
  failed?: true;
  /** Of an assistant entry: it only calls tools, so its results speak for it in the tree. */
  silent?: true;
}

type Description = Omit<OutlineNode, "id" | "parentId">;

// A result follows its call closely; the limit keeps a file of orphaned results from taking quadratic time.
const CALLER_DISTANCE = 200;
const KIND_BY_ROLE = new Map<string, NodeKind>([
  ["user", "user"],
  ["assistant", "assistant"],
  ["bashExecution", "shell"],
  ["system", "system"],
  ["branchSummary", "summary"],
  ["compactionSummary", "summary"],
  ["toolResult", "tool"],
]);

/** The group of a message's role. */
export function roleKind(role: string): NodeKind {
  return KIND_BY_ROLE.get(role) ?? "custom";
}

function describeResult(session: Session, entry: SessionEntry, result: Message): Description {
  const described: Description = { kind: "tool", title: asText(result.toolName), text: "" };
  if (result.isError) described.failed = true;
  let caller = session.entry(entry.parentId);
  for (let step = 0; caller && caller.message?.role !== "assistant" && step < CALLER_DISTANCE; step++) {
    caller = session.entry(caller.parentId);
  }
  const call = caller?.message && toolCalls(caller.message).find(({ id }) => id === result.toolCallId);
  if (call) described.callerId = caller!.id;
  described.text = call ? withinProject(toolSubject(call), session.header.cwd) : describeMessage(result);
  return described;
}

function describe(session: Session, entry: SessionEntry): Description {
  const { message } = entry;
  if (message?.role === "toolResult") return describeResult(session, entry, message);
  if (message) {
    const described: Description = { kind: roleKind(message.role), text: describeMessage(message) };
    if (described.kind === "custom") described.title = asText(message.customType) || message.role;
    if (message.stopReason === "error" || message.stopReason === "aborted" || message.exitCode) described.failed = true;
    else if (toolCalls(message).length > 0 && !messageText(message).trim()) described.silent = true;
    return described;
  }
  const state = (title: string, ...parts: unknown[]): Description => ({
    kind: "state",
    title,
    text: parts.map(asText).filter(Boolean).join(" · "),
  });
  switch (entry.type) {
    case "compaction":
      return { kind: "summary", title: "Compaction", text: asText(entry.summary) };
    case "branch_summary":
      return { kind: "summary", title: "Branch summary", text: asText(entry.summary) };
    case "custom_message":
      return { kind: "custom", title: asText(entry.customType), text: describeMessage(entryMessages(entry)[0]) };
    case "model_change":
      return state("Model", entry.provider, entry.modelId);
    case "thinking_level_change":
      return state("Thinking level", entry.thinkingLevel);
    case "usage":
      return state("Usage", entry.kind, entry.model);
    case "context_edit":
      return state("Context edit", entry.replacement ? "replaces a message" : "hides a message from the model");
    case "label":
      return state("Label", entry.label || "removed");
    case "session_info":
      return state("Session name", entry.name);
    case "custom":
      return state("Extension state", entry.customType);
    default:
      return state(entry.type);
  }
}

/** The outline of one entry. */
export function outlineNode(session: Session, entry: SessionEntry): OutlineNode {
  const node: OutlineNode = { id: entry.id, parentId: entry.parentId, ...describe(session, entry) };
  node.text = excerpt(node.text, PREVIEW_LENGTH);
  node.title &&= excerpt(node.title, PREVIEW_LENGTH);
  return node;
}
