import { createMemorySource } from "../../features/sessions/byte_source.ts";
import { parseTrace } from "../../features/trace/store/parse_trace.ts";
import type { CallSummary, Trace } from "../../features/trace/types.ts";
import { encode, sessionText } from "../sessions/session_fixture.ts";

export const traceOfText = (text: string) =>
  parseTrace({ session: createMemorySource("s.jsonl", encode(text)), traces: [] });

export type Sent = Partial<CallSummary> & { payload: unknown; prompt?: never; size?: number; read?: number };

/** A trace of the given payloads, a second apart. Like an imported one, it shares no object between calls. */
export function traceOfPayloads(sent: Sent[]): Trace {
  const calls = sent.map(({ payload: _payload, size = 0, read = 0, ...fields }, index): CallSummary => {
    const cost = { input: (size - read) * 1e-5, output: 0, cacheRead: read * 1e-6, cacheWrite: 0, total: 1 };
    const usage = { input: size - read, output: 0, cacheRead: read, cacheWrite: 0, totalTokens: size, cost };
    const facts = { kind: "agent", status: "ok", source: "captured", provider: "p", model: "m" } as const;
    return {
      ...facts,
      number: index + 1,
      id: `${index}`,
      toolNames: [],
      startedAt: index * 1000,
      masked: 0,
      usage,
      ...fields,
    };
  });
  return {
    ...traceOfText(sessionText([])),
    calls,
    call: (number) => calls[number - 1],
    context: () => undefined,
    payload: (number) => structuredClone(sent[number - 1].payload),
  };
}

/** A chat payload in which the user and the assistant take turns. */
export const chat = (system: string, ...texts: string[]) => ({
  messages: [
    { role: "system", content: system },
    ...texts.map((content, index) => ({ role: index % 2 ? "assistant" : "user", content })),
  ],
});

/** A text of about that many tokens. */
export const tokens = (count: number, word = "abc") => `${word} `.repeat(4 * count / (word.length + 1));
