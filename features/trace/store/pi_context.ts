import { isRecord } from "../../_shared/is_record.ts";
import { messageText } from "../../sessions/message_text.ts";
import type { Message, ToolDefinition } from "../../sessions/types.ts";
import type { PiContext } from "../types.ts";

type Preamble = Omit<PiContext, "messages">;

const namedTools = (stored: unknown): ToolDefinition[] =>
  Array.isArray(stored) ? stored.filter((tool) => typeof tool?.name === "string") : [];

/** The prompt and tools after each system message has patched those before it, as Pi replays them. */
function replay(systemMessages: readonly Message[]): Preamble {
  const named = new Map<string, string>();
  const tools = new Map<string, ToolDefinition>();
  for (const message of systemMessages) {
    for (const [name, text] of Object.entries(isRecord(message.sections) ? message.sections : {})) {
      if (typeof text === "string") named.set(name, text);
      else named.delete(name);
    }
    for (const { name } of namedTools(message.toolsRemoved)) tools.delete(name);
    for (const tool of namedTools(message.toolsAdded)) tools.set(tool.name, tool);
  }
  const unnamed = systemMessages.map(messageText).filter(Boolean).join("\n\n");
  const sections = [["prompt", unnamed], ...named].map(([name, text]) => ({ name, text })).filter(({ text }) =>
    text !== ""
  );
  return { systemPrompt: sections.map(({ text }) => text).join("\n\n"), sections, tools: [...tools.values()] };
}

/** Gives the {@linkcode PiContext} of a transcript. Consecutive calls with the same system messages share the result. */
export function createContextBuilder(): (messages: readonly Message[]) => PiContext {
  let previous: readonly Message[] = [];
  let system: { index: number; message: Message }[] = [];
  let preamble = replay([]);
  return (messages) => {
    // Most of a transcript is the very objects of the one before, which need no second look.
    let same = 0;
    while (same < messages.length && messages[same] === previous[same]) same++;
    const found = system.filter(({ index }) => index < same);
    for (let index = same; index < messages.length; index++) {
      if (messages[index].role === "system") found.push({ index, message: messages[index] });
    }
    if (found.length !== system.length || found.some(({ message }, at) => message !== system[at].message)) {
      preamble = replay(found.map(({ message }) => message));
    }
    [previous, system] = [messages, found];
    return { ...preamble, messages };
  };
}
