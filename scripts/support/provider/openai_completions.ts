import type { WireEvent, WireFormat } from "./types.ts";

export const openaiCompletions: WireFormat = {
  messagesField: "messages",
  preambleFields: ["tools"],
  *events({ id, model, thinking, text, tools, cutOff, usage }) {
    const chunk = (delta: object, finish_reason: string | null = null): WireEvent => ({
      data: { id, object: "chat.completion.chunk", model, choices: [{ index: 0, delta, finish_reason }] },
    });
    yield chunk({ role: "assistant" });
    for (const word of thinking) yield { ...chunk({ reasoning_content: word }), word: true };
    for (const word of text) yield { ...chunk({ content: word }), word: true };
    for (const [index, tool] of tools.entries()) {
      const call = { name: tool.name, arguments: JSON.stringify(tool.arguments) };
      yield chunk({ tool_calls: [{ index, id: tool.id, type: "function", function: call }] });
    }
    yield chunk({}, cutOff ? "length" : tools.length > 0 ? "tool_calls" : "stop");
    const counts = {
      prompt_tokens: usage.input + usage.cacheRead + usage.cacheWrite,
      completion_tokens: usage.output,
      prompt_tokens_details: { cached_tokens: usage.cacheRead, cache_write_tokens: usage.cacheWrite },
    };
    yield { data: { id, model, choices: [], usage: counts } };
    yield { data: "[DONE]" };
  },
};
