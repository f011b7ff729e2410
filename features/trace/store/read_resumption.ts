import { createPacer } from "../../_shared/pacer.ts";
import { createFileSource } from "../../sessions/file_source.ts";
import { TRACE_VERSION } from "./records.ts";
import { indexTraceFile } from "./trace_file.ts";
import type { Resumption } from "./trace_writer.ts";

const STEP_BYTES = 256 * 1024;
const STEP_CALLS = 50;

/** Reads what a trace already holds, in steps that never stall Pi. Rejects when it is damaged, or on abort. */
export async function readResumption(path: string, signal: AbortSignal): Promise<Resumption> {
  const pace = createPacer(signal);
  const file = indexTraceFile(createFileSource(path));
  while (file.lines.advance(STEP_BYTES)) await pace();
  if (file.version !== TRACE_VERSION) return { valueIds: [] };
  const turns = [...file.recorded.calls.values()].filter((call) => call.facts.kind === "agent" && call.request);
  const last = turns.at(-1);
  if (!last) return { valueIds: file.valueIds };
  const { chainLength } = last.request!;
  // Each rebuilt call is the base of the next step.
  for (let index = Math.max(0, turns.length - chainLength); index < turns.length; index += STEP_CALLS) {
    turns[index].messages();
    turns[index].payload();
    await pace();
  }
  return {
    valueIds: file.valueIds,
    last: { id: last.facts.id, chainLength, messages: last.messages(), payload: last.payload() },
  };
}
