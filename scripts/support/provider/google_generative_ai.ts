import type { WireEvent, WireFormat } from "./types.ts";

export const googleGenerativeAi: WireFormat = {
  messagesField: "contents",
  preambleFields: ["tools", "systemInstruction"],
  *events({ id, model, thinking, text, tools, cutOff, usage }) {
    const chunk = (parts: object[], finishReason?: string, usageMetadata?: object): WireEvent => ({
      data: {
        responseId: id,
        modelVersion: model,
        candidates: [{ content: { role: "model", parts }, finishReason }],
        usageMetadata,
      },
    });
    for (const word of thinking) yield { ...chunk([{ text: word, thought: true }]), word: true };
    for (const word of text) yield { ...chunk([{ text: word }]), word: true };
    const promptTokenCount = usage.input + usage.cacheRead + usage.cacheWrite;
    yield chunk(
      tools.map((tool) => ({ functionCall: { id: tool.id, name: tool.name, args: tool.arguments } })),
      cutOff ? "MAX_TOKENS" : "STOP",
      {
        promptTokenCount,
        cachedContentTokenCount: usage.cacheRead,
        candidatesTokenCount: usage.output,
        totalTokenCount: promptTokenCount + usage.output,
      },
    );
  },
};
