import type { ContentBlock, Message } from "./types.ts";

/** A message's content as blocks, whatever form it was stored in. */
export function contentBlocks(message: { content?: unknown }): ContentBlock[] {
  const { content } = message;
  if (typeof content === "string") return content === "" ? [] : [{ type: "text", text: content }];
  return Array.isArray(content) ? content.filter((block) => typeof block?.type === "string") : [];
}

/** What a message says: its text blocks, a summary, or a shell run. Thinking and tool calls are left out. */
export function messageText(message: Message): string {
  if (typeof message.summary === "string") return message.summary;
  if (message.role === "bashExecution") {
    return [message.command, message.output].filter((part) => typeof part === "string").join("\n");
  }
  return contentBlocks(message).flatMap((block) => typeof block.text === "string" ? block.text : []).join("\n");
}

/** The tool calls in an assistant message. */
export function toolCalls(message: Message): (ContentBlock & { name: string })[] {
  return contentBlocks(message).filter((block): block is ContentBlock & { name: string } =>
    block.type === "toolCall" && typeof block.name === "string"
  );
}
