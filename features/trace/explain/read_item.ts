import { isRecord } from "../../_shared/is_record.ts";
import { optionalText } from "../../_shared/stored_text.ts";
import { DEEPEST, outline } from "./outline.ts";
import type { PartDraft, PartRole } from "./part.ts";
import { summaryOpening } from "./sent_message.ts";

// Providers nest the same few things under different names, so one walk reads them all. Any string under a name that
// is not listed here counts as text, which is what keeps an unknown provider's payload searchable.
const CACHE_MARKERS = new Set(["cache_control", "cachePoint", "prompt_cache_breakpoint"]);
const ID_KEYS = ["tool_call_id", "toolCallId", "tool_use_id", "toolUseId", "call_id", "id"];
const OPAQUE_KEYS = new Set([
  ...ID_KEYS,
  ...["name", "status", "phase", "format", "effort", "execution", "namespace", "data", "encrypted_content"],
  ...["signature", "thinkingSignature", "textSignature", "thoughtSignature", "redactedContent"],
]);
const TOOL_CALL = /^(toolCall|tool_use|function_call|custom_tool_call)$/;
const TOOL_RESULT = /^(tool|toolResult|tool_result|function_result|\w+_call_output)$/;
const ASSISTANT = /^(assistant|model|model_output|reasoning|thought|\w+_call)$/;
const IMAGE = /^(image|image_url|input_image)$/;

type Fields = Record<string, unknown>;

const kindOf = (fields: Fields): string => optionalText(fields.role) ?? optionalText(fields.type) ?? "";

function callId(fields: Fields): string {
  for (const key of ID_KEYS) if (typeof fields[key] === "string") return fields[key];
  return "";
}

function asToolCall(block: Fields): Fields | undefined {
  const inner = block.function ?? block.custom ?? block.functionCall ?? block.toolUse;
  if (isRecord(inner)) return { ...block, ...inner };
  return TOOL_CALL.test(kindOf(block)) ? block : undefined;
}

function asToolResult(block: unknown): Fields | undefined {
  if (!isRecord(block)) return undefined;
  const inner = block.functionResponse ?? block.toolResult;
  if (isRecord(inner)) return inner;
  return TOOL_RESULT.test(kindOf(block)) ? block : undefined;
}

function argumentsText(given: unknown): string {
  try {
    return outline(typeof given === "string" ? JSON.parse(given) : given ?? {});
  } catch {
    // A custom tool takes free text.
    return String(given);
  }
}

function roleOf(item: Fields): PartRole {
  const role = kindOf(item) || "user";
  if (Array.isArray(item.tools)) return "tool";
  return ASSISTANT.test(role) ? "assistant" : role.startsWith("user") ? "user" : "system";
}

/** Any piece of a request as one part. `toolNames` learns the name of each tool call, by its id. */
export function readPart(role: PartRole, content: unknown, toolNames: Map<string, string>): PartDraft {
  const texts: string[] = [];
  const opaque: string[] = [];
  let images = 0;

  function walk(value: unknown, into: string[], depth: number): void {
    if (typeof value === "string") return void (value && into.push(value));
    if (depth > DEEPEST) return;
    if (Array.isArray(value)) return value.forEach((item) => walk(item, into, depth + 1));
    if (!isRecord(value)) return;
    const call = asToolCall(value);
    if (call) {
      const id = callId(call);
      const name = optionalText(call.name) ?? "";
      toolNames.set(id, name);
      opaque.push(id);
      return void into.push(`${name}\n${argumentsText(call.arguments ?? call.input ?? call.args)}`);
    }
    if (into === texts && (IMAGE.test(kindOf(value)) || value.inlineData || value.image)) {
      images++;
      into = opaque;
    }
    for (const key in value) {
      // A cache marker turns a plain string into a typed block, so `type` cannot count as a change either.
      if (key === "type" || key === "role" || CACHE_MARKERS.has(key)) continue;
      if (key === "tools" || key === "definition") into.push(outline(value[key]));
      else walk(value[key], OPAQUE_KEYS.has(key) ? opaque : into, depth + 1);
    }
  }

  walk(content, texts, 0);
  const text = texts.join("\n");
  return { role: role === "user" && summaryOpening(text) ? "summary" : role, text, opaque, images };
}

/** One item of a request's message list as parts: each tool result in it is a part of its own. */
export function readItem(item: unknown, toolNames: Map<string, string>): PartDraft[] {
  if (!isRecord(item)) return [readPart("user", item, toolNames)];
  const blocks = item.content ?? item.parts;
  const listed: unknown[] = asToolResult(item) ? [item] : Array.isArray(blocks) ? blocks : [];
  const drafts = listed.flatMap((block): PartDraft | [] => {
    const result = asToolResult(block);
    if (!result) return [];
    const { toolName, ...sent } = result;
    const name = optionalText(toolName) ?? optionalText(result.name) ?? toolNames.get(callId(result));
    return { ...readPart("toolResult", sent, toolNames), toolName: name };
  });
  if (drafts.length > 0 && drafts.length === listed.length) return drafts;
  const rest = readPart(roleOf(item), drafts.length ? listed.filter((block) => !asToolResult(block)) : item, toolNames);
  // What is left may be only a marker, such as the one that carries the thinking level.
  const isMarker = !rest.text && !rest.images && (drafts.length > 0 || rest.role === "system");
  return isMarker ? drafts : [...drafts, rest];
}

/** One item of a request's tool list as parts. Google's holds many tools. */
export function readTool(item: unknown): PartDraft[] {
  if (!isRecord(item)) return [];
  if (Array.isArray(item.functionDeclarations)) return item.functionDeclarations.flatMap(readTool);
  const inner = item.function ?? item.custom ?? item.toolSpec;
  const fields = Object.entries(isRecord(inner) ? inner : item).filter(([key]) => !CACHE_MARKERS.has(key));
  if (fields.length === 0) return [];
  const tool = Object.fromEntries(fields);
  const toolName = optionalText(tool.name) ?? optionalText(tool.type) ?? fields[0][0];
  return [{ role: "tool", text: outline(tool), opaque: [], images: 0, toolName }];
}
