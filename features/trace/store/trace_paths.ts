import { createHash } from "node:crypto";
import { join } from "node:path";
import process from "node:process";
import { resolveUserPath } from "../../sessions/pi_folders.ts";
import { readTraceSettings, tryTraceDir } from "./trace_settings.ts";

/** The folder that holds a project's traces unless a setting moves them. */
export const DEFAULT_TRACE_FOLDER = ".pi-traces";

const SAFE_ID = /^[A-Za-z0-9][\w.-]{0,119}$/;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

/** A session's trace file name. Pi does not check an id read from a file, so an unsafe one is replaced. */
export function traceFileName(sessionId: string): string {
  if (SAFE_ID.test(sessionId) && !WINDOWS_DEVICE.test(sessionId)) return `${sessionId}.jsonl`;
  const digest = createHash("sha256").update(sessionId).digest("hex").slice(0, 16);
  return `_${sessionId.slice(0, 60).replace(/[^\w-]/g, "_")}-${digest}.jsonl`;
}

/** The folder that a project's new traces go to. */
export function traceFolder(cwd: string, traceDir: string | undefined): string {
  return resolveUserPath(traceDir ?? DEFAULT_TRACE_FOLDER, cwd);
}

function foldersOf(cwd: string, traceDir: string | undefined): string[] {
  return [...new Set([traceFolder(cwd, undefined), traceFolder(cwd, traceDir)])];
}

/** Every folder that may hold a project's traces: the default one, and the one that the setting names. */
export function traceFolders(cwd: string): string[] {
  return foldersOf(cwd, readTraceSettings().traceDir);
}

/**
 * Every file that may hold a session's trace. The current folder counts too, since a project can be moved. Broken
 * settings hide only the folder that they name.
 */
export function tracePaths(session: { id: string; cwd?: string }): string[] {
  const { traceDir } = tryTraceDir();
  const folders = [session.cwd, process.cwd()].flatMap((cwd) => cwd ? foldersOf(cwd, traceDir) : []);
  return [...new Set(folders)].map((folder) => join(folder, traceFileName(session.id)));
}
