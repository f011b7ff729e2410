import { isRecord } from "../../_shared/is_record.ts";
import { asText } from "../../_shared/stored_text.ts";
import type { ContentBlock, Message } from "../../sessions/types.ts";

function toolCall(name: unknown, given: unknown): ContentBlock {
  try {
    return { type: "toolCall", name: asText(name), arguments: typeof given === "string" ? JSON.parse(given) : given };
  } catch {
    return { type: "toolCall", name: asText(name), arguments: given };
  }
}

function blocksOf(part: unknown): ContentBlock[] {
  if (typeof part === "string") return part ? [{ type: "text", text: part }] : [];
  if (Array.isArray(part)) return part.flatMap(blocksOf);
  if (!isRecord(part)) return [];
  const { type, text, source, inlineData, functionCall, functionResponse } = part;
  if (typeof text === "string") return [part.thought ? { type: "thinking", thinking: text } : { type: "text", text }];
  if (type === "thinking") return [{ type, thinking: asText(part.thinking) }];
  if (type === "reasoning") return blocksOf(part.summary).map(({ text }) => ({ type: "thinking", thinking: text }));
  if (type === "tool_use" || type === "function_call") return [toolCall(part.name, part.input ?? part.arguments)];
  if (isRecord(part.function)) return [toolCall(part.function.name, part.function.arguments)];
  if (isRecord(functionCall)) return [toolCall(functionCall.name, functionCall.args)];
  if (isRecord(functionResponse)) return blocksOf(Object.values(functionResponse.response ?? {}));
  const image = isRecord(source) ? source : inlineData;
  if (isRecord(image)) {
    return [{ type: "image", mimeType: asText(image.media_type ?? image.mimeType), data: asText(image.data) }];
  }
  const url = /^data:([\w/+.-]+);base64,(.*)/.exec(
    asText(isRecord(part.image_url) ? part.image_url.url : part.image_url),
  );
  if (url) return [{ type: "image", mimeType: url[1], data: url[2] }];
  const inner = [part.content, part.parts, part.output, part.tool_calls].filter((field) => field !== undefined);
  return inner.length > 0 ? blocksOf(inner) : [{ ...part, type: asText(type) || "data" }];
}

const ROLES = new Map([
  ["model", "assistant"],
  ["developer", "system"],
  ["tool", "toolResult"],
  ["function_call", "assistant"],
  ["reasoning", "assistant"],
  ["function_call_output", "toolResult"],
]);

/** An item of a provider's payload (OpenAI, Anthropic or Google) as a Pi message, only so that it can be read. */
export function providerMessage(item: unknown): Message {
  const { role, type, content, parts } = isRecord(item) ? item : {} as Record<string, unknown>;
  const first = [content, parts].flat().find(isRecord);
  const name = first?.type === "tool_result" || first?.functionResponse ? "tool" : asText(role) || asText(type);
  return { role: ROLES.get(name) ?? (role ? name : "system"), content: blocksOf(item) };
}
