import { realpathSync } from "node:fs";
import { createFileSource } from "../../sessions/file_source.ts";
import { parseHeader } from "../../sessions/parse_header.ts";
import { readHeader } from "../../sessions/read_header.ts";
import { idInFileName } from "../../sessions/session_files.ts";
import type { SessionHeader } from "../../sessions/types.ts";
import type { Trace } from "../types.ts";
import { parseTrace, type TraceSources } from "./parse_trace.ts";
import { isWriterAlive } from "./trace_liveness.ts";
import { tracePaths } from "./trace_paths.ts";

const MAX_ANCESTORS = 100;

function ancestorsOf(header: SessionHeader): Pick<SessionHeader, "id" | "cwd">[] {
  const ancestors = new Map<string, Pick<SessionHeader, "id" | "cwd">>();
  let path = header.parentSession;
  while (path && !ancestors.has(path) && ancestors.size < MAX_ANCESTORS) {
    const file = path;
    try {
      const parent = readHeader(file);
      ancestors.set(file, parent);
      path = parent.parentSession;
    } catch {
      // The parent's file is gone, but its name holds its id, and its trace may remain.
      ancestors.set(file, { id: idInFileName(file), cwd: header.cwd });
    }
  }
  return [...ancestors.values()].filter(({ id }) => id !== header.id).reverse();
}

/** The paths without those that reach an earlier one's file by another name. */
function distinctFiles(paths: string[]): string[] {
  const real = (path: string): string => createFileSource(path).size() > 0 ? realpathSync(path) : path;
  return [...new Map(paths.map((path) => [real(path), path])).values()];
}

/** The sources of a session file and of every trace that it has or may get. Throws when it is no Pi session. */
export function traceSources(sessionFile: string): TraceSources {
  const session = createFileSource(sessionFile);
  const header = parseHeader(session);
  const paths = distinctFiles(tracePaths(header));
  return {
    session,
    traces: paths.map(createFileSource),
    inherited: distinctFiles(ancestorsOf(header).flatMap(tracePaths)).map(createFileSource),
    isAlive: (writer) => paths.some((path) => isWriterAlive(path, writer)),
  };
}

/**
 * Reads a session with all its model calls. Calls that were not recorded are reconstructed from the session file.
 * Needs read permission for the session, its project and Pi's agent folder, the `PI_CODING_AGENT_DIR` and
 * `PI_LOGBOOK_TRACE_DIR` variables, and the home folder's name.
 *
 * @example
 * ```ts
 * import { findSession } from "@pi-logbook/pi-logbook/sessions";
 * import { readTrace } from "@pi-logbook/pi-logbook/trace";
 *
 * const trace = readTrace(findSession("demo"));
 * for (const call of trace.calls) console.log(call.number, call.kind, call.source);
 * console.log(trace.context(1)?.systemPrompt, trace.payload(1));
 * ```
 */
export function readTrace(sessionFile: string): Trace {
  return parseTrace(traceSources(sessionFile));
}
