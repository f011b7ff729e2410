import { excerpt } from "../../_shared/excerpt.ts";
import { isRecord } from "../../_shared/is_record.ts";
import { asText } from "../../_shared/stored_text.ts";
import { contentBlocks, messageText, toolCalls } from "../../sessions/message_text.ts";
import type { ContentBlock, Message } from "../../sessions/types.ts";

/** How much of a text a row of a list shows. */
export const PREVIEW_LENGTH = 100;
const TELLING_ARGUMENTS = ["command", "pattern", "path", "file_path", "query", "url"];

/** The argument that best tells what a tool call does, such as its path or its command. */
export function toolSubject(call: ContentBlock): string {
  const given = call.arguments;
  if (!isRecord(given)) return asText(given);
  return [...TELLING_ARGUMENTS.map((name) => given[name]), ...Object.values(given)].map(asText).find(Boolean) ?? "";
}

/** A path or a command without the project folder at its start, which would fill every row alike. */
export function withinProject(subject: string, cwd: string | undefined): string {
  const start = cwd && [`${cwd}/`, `${cwd}\\`, `cd ${cwd} && `].find((prefix) => subject.startsWith(prefix));
  return (start && subject.slice(start.length)) || subject;
}

/** The names in a list of tool definitions. */
export function toolNames(tools: unknown): string[] {
  return Array.isArray(tools) ? tools.map((tool) => asText(tool?.name)) : [];
}

function describeSystem({ sections, toolsAdded, toolsRemoved }: Message): string {
  const changes = [...toolNames(toolsAdded).map((name) => `+${name}`), ...toolNames(toolsRemoved).map((n) => `−${n}`)];
  return [Object.keys(isRecord(sections) ? sections : {}).join(", "), changes.join(" ")].filter(Boolean).join(" · ");
}

/** A message in one short line. */
export function describeMessage(message: Message): string {
  const calls = toolCalls(message).map((call) => `${call.name} ${toolSubject(call)}`).join(", ");
  const text = message.role === "bashExecution" ? asText(message.command) : messageText(message);
  const line = text.trim() || calls || asText(message.errorMessage) || describeSystem(message) ||
    contentBlocks(message).map((block) => asText(block.thinking) || `[${block.type}]`).join(" ");
  return excerpt(line, PREVIEW_LENGTH);
}
