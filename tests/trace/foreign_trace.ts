import { jsonl, type Row, START } from "../sessions/session_fixture.ts";

/** Lines as pi-trace-viewer writes them, at `second` seconds into the session. */
export const foreignLines = (second: number, records: Row[]) =>
  jsonl(records.map((record, index) => ({
    ...record,
    schemaVersion: 1,
    sessionId: "s1",
    sequence: index + 1,
    timestamp: new Date(START + second * 1000 + index).toISOString(),
  })));

/** The records of one of its agent calls, which ends with `answer`, with an error text, or not at all. */
export function foreignCall(callId: string, leafId: string, messages: unknown[], answer?: Row | string): Row[] {
  const tools = [{ name: "read", description: "Reads", parameters: {} }];
  const ending = typeof answer === "string"
    ? { type: "call_failed", callId, error: answer }
    : { type: "call_completed", callId, message: answer, leafId };
  return [
    { type: "call_started", callId, kind: "agent", leafId, model: { provider: "p", id: "selected", api: "a" } },
    { type: "generic_context", callId, context: { systemPrompt: "Be brief.", messages, tools } },
    { type: "provider_request", callId, attempt: 1, payload: { model: "m", messages } },
    { type: "provider_response", callId, attempt: 1, status: 200, headers: { server: "test" } },
    { type: "output_event", callId, event: { type: "text_start", contentIndex: 0 } },
    { type: "output_event", callId, event: { type: "text_delta", contentIndex: 0, delta: "Hi" } },
    ...answer ? [ending] : [],
  ];
}
