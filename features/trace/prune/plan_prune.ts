import { existsSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { errorMessage } from "../../_shared/error_message.ts";
import { sessionFolders } from "../../sessions/pi_folders.ts";
import { readHeader } from "../../sessions/read_header.ts";
import type { SessionScope } from "../../sessions/session_catalog.ts";
import { sessionFiles } from "../../sessions/session_files.ts";
import { skipUnreadable } from "../../sessions/skip_unreadable.ts";
import type { SessionHeader } from "../../sessions/types.ts";
import { traceFolders } from "../store/trace_paths.ts";
import { createTraceInspector } from "./inspect_trace.ts";
import type { PrunePlan } from "./types.ts";

/** Which traces {@linkcode planPrune} picks. */
export interface PruneOptions extends SessionScope {
  /** Only those last written longer ago than this. By default, all. */
  olderThanMs?: number;
}

function headersIn(folders: readonly string[]): SessionHeader[] {
  return sessionFiles(folders).flatMap((file) => {
    try {
      return readHeader(file);
    } catch (error) {
      return skipUnreadable(error) ?? [];
    }
  });
}

/**
 * Finds the traces that can be removed, in the current project and in every project that has a session. It changes
 * nothing, and never picks a live trace, a Pi session, a link, or a file that another program wrote to.
 * Needs read permission for Pi's folders and the projects, the `PI_CODING_AGENT_*` and `PI_LOGBOOK_TRACE_DIR`
 * variables, and the home folder's name.
 *
 * @example
 * ```ts
 * import { planPrune } from "@pi-logbook/pi-logbook/trace";
 *
 * const { traces } = await planPrune();
 * for (const { file, bytes } of traces) console.log(file, bytes);
 * ```
 */
export async function planPrune(options: PruneOptions = {}): Promise<PrunePlan> {
  const { olderThanMs } = options;
  if (olderThanMs !== undefined && !(olderThanMs >= 0)) {
    throw new Error(`Cannot pick traces older than ${olderThanMs} ms: it is not a length of time`);
  }
  const cutoff = olderThanMs === undefined ? Infinity : Date.now() - olderThanMs;
  const cwd = resolve(options.cwd ?? ".");
  const headers = headersIn(options.folders ?? sessionFolders(cwd));
  const sessionIds = new Set(headers.map(({ id }) => id));
  const projects = new Set([cwd, ...headers.flatMap((header) => header.cwd || [])]);
  const inspect = createTraceInspector();
  const visited = new Set<string>();
  const plan: PrunePlan = { traces: [], kept: [] };
  const keepOnError = (file: string) => (error: unknown): void => {
    plan.kept.push({ file, reason: skipUnreadable(error) ?? errorMessage(error) });
  };

  async function addFile(file: string): Promise<void> {
    const { size: bytes, mtimeMs: modifiedAt } = lstatSync(file);
    if (modifiedAt > cutoff) return;
    const verdict = await inspect(file);
    if ("reason" in verdict) return void plan.kept.push({ file, ...verdict });
    const { sessionId, sessionFile = "" } = verdict;
    const hasSession = sessionIds.has(sessionId) || existsSync(sessionFile);
    plan.traces.push({ file, bytes, modifiedAt, sessionId, hasSession });
  }

  async function addFolder(folder: string): Promise<void> {
    if (lstatSync(folder).isSymbolicLink()) return void plan.kept.push({ file: folder, reason: "it is a link" });
    const real = realpathSync(folder);
    if (visited.has(real)) return;
    visited.add(real);
    for (const name of readdirSync(folder).filter((each) => each.endsWith(".jsonl")).sort()) {
      await addFile(join(folder, name)).catch(keepOnError(join(folder, name)));
    }
  }

  for (const folder of new Set([...projects].flatMap(traceFolders))) {
    if (existsSync(folder)) await addFolder(folder).catch(keepOnError(folder));
  }
  plan.traces.sort((a, b) => a.modifiedAt - b.modifiedAt);
  return plan;
}
