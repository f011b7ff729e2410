import type { Trace } from "../types.ts";
import type { Masker } from "./mask.ts";
import { createTraceWriter } from "./trace_writer.ts";

/** A session's recorded, imported and inherited calls as the text of one compact trace, masked afresh. */
export function rewriteTrace(trace: Trace, masker: Masker): string {
  const writer = createTraceWriter(masker, { immutable: true });
  writer.header({ sessionId: trace.session.header.id });
  for (const call of trace.calls.filter(({ source }) => source !== "reconstructed")) {
    const { id, number, entryId } = call;
    const details = trace.summaryDetails(number);
    if (details) writer.summary(id, { ...details, summary: undefined, error: undefined });
    // Any other call's prompt comes from the session.
    writer.call({ ...call, prompt: call.kind === "extension" ? call.prompt : undefined, summaryId: details && id });
    writer.request(id, call.kind, { messages: trace.context(number)?.messages, payload: trace.payload(number) });
    for (const attempt of trace.attempts(number)) writer.attempt(id, attempt);
    if (call.status !== "running") writer.end(id, { ...call, status: call.status, output: trace.output(number) });
    if (details) writer.summaryEnd(id, { ...details, entryId });
  }
  for (const run of trace.toolRuns) writer.tool(run);
  return writer.take();
}
