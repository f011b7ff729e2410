import { createMemorySource } from "../../features/sessions/byte_source.ts";
import { createMasker } from "../../features/trace/store/mask.ts";
import { parseTrace } from "../../features/trace/store/parse_trace.ts";
import {
  type CallRequest,
  type CallStart,
  createTraceWriter,
  type TraceWriter,
} from "../../features/trace/store/trace_writer.ts";
import { encode, sessionText, START } from "../sessions/session_fixture.ts";

export const source = (text: string, name = "t.jsonl") => createMemorySource(name, encode(text));

/** Reads the text of a trace, by default beside a session with no entries. */
export const readText = (trace: string, session = sessionText([])) =>
  parseTrace({ session: source(session, "s.jsonl"), traces: [source(trace)] });

/** A writer that has written its header. */
export function startWriter(sessionFile?: string, masker = createMasker()) {
  const writer = createTraceWriter(masker);
  writer.header({ sessionId: "s1", sessionFile });
  return writer;
}

/** Writes a whole call that began `second` seconds into the session, and gives the new lines. */
export function writeCall(writer: TraceWriter, second: number, request: CallRequest, start: Partial<CallStart> = {}) {
  const startedAt = START + second * 1000;
  const call: CallStart = { id: `w-${second}`, kind: "agent", source: "captured", model: "m", startedAt, ...start };
  writer.call(call);
  writer.request(call.id, call.kind, request);
  writer.attempt(call.id, { at: startedAt + 1, status: 200, headers: { server: "test" } });
  const output = { role: "assistant", content: [{ type: "text", text: `Answer ${second}` }], timestamp: startedAt };
  writer.end(call.id, { status: "ok", toolNames: [], usage: null, endedAt: startedAt + 2, output });
  return writer.take();
}

/** A trace of one call for each payload. */
export function writePayloads(payloads: unknown[]) {
  const writer = startWriter();
  return payloads.map((payload, index) => writeCall(writer, index + 1, { payload })).join("");
}
