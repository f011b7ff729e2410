import type { WireEvent, WireFormat } from "./types.ts";

function event(type: string, fields: object = {}): WireEvent {
  return { name: type, data: { type, ...fields } };
}

export const anthropicMessages: WireFormat = {
  messagesField: "messages",
  preambleFields: ["tools", "system"],
  *events({ id, model, thinking, text, tools, cutOff, usage }) {
    let blocks = 0;
    function* block(content_block: object, words: object[], last?: object): Iterable<WireEvent> {
      const index = blocks++;
      yield event("content_block_start", { index, content_block });
      for (const delta of words) yield { ...event("content_block_delta", { index, delta }), word: true };
      if (last) yield event("content_block_delta", { index, delta: last });
      yield event("content_block_stop", { index });
    }
    const counts = {
      input_tokens: usage.input,
      output_tokens: 1,
      cache_read_input_tokens: usage.cacheRead,
      cache_creation_input_tokens: usage.cacheWrite,
    };
    yield event("message_start", {
      message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage: counts },
    });
    if (thinking.length > 0) {
      const words = thinking.map((word) => ({ type: "thinking_delta", thinking: word }));
      yield* block({ type: "thinking", thinking: "" }, words, { type: "signature_delta", signature: btoa(id) });
    }
    if (text.length > 0) {
      yield* block({ type: "text", text: "" }, text.map((word) => ({ type: "text_delta", text: word })));
    }
    for (const tool of tools) {
      const input = { type: "input_json_delta", partial_json: JSON.stringify(tool.arguments) };
      yield* block({ type: "tool_use", id: tool.id, name: tool.name, input: {} }, [], input);
    }
    const stop_reason = cutOff ? "max_tokens" : tools.length > 0 ? "tool_use" : "end_turn";
    yield event("message_delta", { delta: { stop_reason }, usage: { output_tokens: usage.output } });
    yield event("message_stop");
  },
};
