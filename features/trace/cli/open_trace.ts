import { formatCounted } from "../../_shared/format_figures.ts";
import { printNote } from "../../_shared/print.ts";
import { findSession } from "../../sessions/find_session.ts";
import type { SkippedLine } from "../../sessions/line_reader.ts";
import { readTrace } from "../store/read_trace.ts";
import { tryTraceDir } from "../store/trace_settings.ts";
import type { Trace } from "../types.ts";

function noteSkipped(skipped: readonly SkippedLine[], file: string): void {
  if (skipped.length === 0) return;
  const [{ line, reason }] = skipped;
  printNote(
    `Skipped ${formatCounted(skipped.length, "line")} of the ${file}: line ${line} ${reason}${
      skipped.length > 1 ? ", and more" : ""
    }`,
  );
}

/** The trace that a command's SESSION argument names. What could not be read is reported on stderr. */
export function openTrace(reference: string): Trace {
  const trace = readTrace(findSession(reference));
  const { fault } = tryTraceDir();
  if (fault) printNote(`${fault}. Traces in a folder that it names are left out.`);
  noteSkipped(trace.session.skipped, "session");
  noteSkipped(trace.skipped, "trace");
  return trace;
}

/** The number of the call that an argument names. Throws when it is no number, or the session has no such call. */
export function parseCallNumber(argument: string, trace: Trace): number {
  if (!/^#?\d+$/.test(argument)) {
    throw new Error(`Cannot find call "${argument}": a call is named by its number, from 1`);
  }
  return trace.call(Number(argument.replace("#", ""))).number;
}
