import type { WireEvent, WireFormat } from "./types.ts";

function event(type: string, fields: object): WireEvent {
  return { name: `response.${type}`, data: { type: `response.${type}`, ...fields } };
}

export const openaiResponses: WireFormat = {
  messagesField: "input",
  preambleFields: ["tools", "instructions"],
  *events({ id, model, thinking, text, tools, cutOff, usage }) {
    const output: object[] = [];
    function* item(start: object, deltaType: string, words: string[], rest: object): Iterable<WireEvent> {
      const output_index = output.length;
      yield event("output_item.added", { output_index, item: start });
      for (const delta of words) yield { ...event(deltaType, { output_index, delta }), word: true };
      output.push({ ...start, ...rest });
      yield event("output_item.done", { output_index, item: output[output_index] });
    }
    yield event("created", { response: { id, model, status: "in_progress" } });
    if (thinking.length > 0) {
      const summary = [{ type: "summary_text", text: thinking.join("") }];
      yield* item({ type: "reasoning", id: `rs_${id}` }, "reasoning_summary_text.delta", thinking, { summary });
    }
    if (text.length > 0) {
      const content = [{ type: "output_text", text: text.join(""), annotations: [] }];
      yield* item({ type: "message", id: `msg_${id}`, role: "assistant" }, "output_text.delta", text, { content });
    }
    for (const tool of tools) {
      const start = { type: "function_call", id: `fc_${tool.id}`, call_id: tool.id, name: tool.name, arguments: "" };
      yield* item(start, "", [], { arguments: JSON.stringify(tool.arguments) });
    }
    const input_tokens = usage.input + usage.cacheRead + usage.cacheWrite;
    const status = cutOff ? "incomplete" : "completed";
    yield event(status, {
      response: {
        id,
        model,
        status,
        output,
        incomplete_details: cutOff ? { reason: "max_output_tokens" } : null,
        usage: {
          input_tokens,
          output_tokens: usage.output,
          total_tokens: input_tokens + usage.output,
          input_tokens_details: { cached_tokens: usage.cacheRead, cache_write_tokens: usage.cacheWrite },
        },
      },
    });
  },
};
