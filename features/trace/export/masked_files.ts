import { createPacer } from "../../_shared/pacer.ts";
import { SESSION_VERSION } from "../../sessions/parse_header.ts";
import { createMasker } from "../store/mask.ts";
import { rewriteTrace } from "../store/rewrite_trace.ts";
import type { Trace } from "../types.ts";
import { recordedSecrets } from "./recorded_secrets.ts";

/** A session and its trace as JSONL, in pieces, without secrets. */
export interface MaskedFiles {
  session: string[];
  trace: string[];
  masked: number;
  damagedCalls: number[];
}

/** The same trace, in which a body that cannot be rebuilt is noted and left out. */
function withoutDamage(trace: Trace, damaged: Set<number>): Trace {
  const tolerant = <Body>(load: (number: number) => Body, missing: Body) => (number: number): Body => {
    try {
      return load(number);
    } catch {
      damaged.add(number);
      return missing;
    }
  };
  return {
    ...trace,
    context: tolerant(trace.context, undefined),
    payload: tolerant(trace.payload, undefined),
    output: tolerant(trace.output, undefined),
    attempts: tolerant(trace.attempts, []),
    summaryDetails: tolerant(trace.summaryDetails, undefined),
  };
}

/** Writes both files afresh from what was read, so a line that could not be read, nor masked, is not among them. */
export async function maskedFiles(trace: Trace, secrets: Iterable<string>): Promise<MaskedFiles> {
  const damaged = new Set<number>();
  const readable = withoutDamage(trace, damaged);
  const masker = createMasker([...secrets, ...recordedSecrets(readable)]);
  const { header, entries } = trace.session;
  // A copy, and the trace before any await, since a live session grows meanwhile.
  const records = [{ type: "session", ...header, version: SESSION_VERSION }, ...entries];
  // A password is known as one from the field that holds it, which may come after the prompt that first gave it.
  masker.value(records);
  const rehearsed = masker.count;
  const traceText = rewriteTrace(readable, masker);
  const pace = createPacer();
  const session: string[] = [];
  for (const record of records) {
    await pace();
    session.push(`${JSON.stringify(masker.value(record))}\n`);
  }
  return { session, trace: [traceText], masked: masker.count - rehearsed, damagedCalls: [...damaged] };
}
