import { createHash } from "node:crypto";
import type { SessionSummary } from "../../sessions/session_catalog.ts";
import type { Query } from "./route_query.ts";
import type { SessionRegistry } from "./session_registry.ts";

/** A row of the home page. */
export type SessionRow = Omit<SessionSummary, "file"> & { key: string; live: boolean };

/** The first rows of the home page. */
export interface SessionList {
  /** Left out when the page already has this version. */
  rows?: SessionRow[];
  version: string;
  more: boolean;
  /** How many session files there are, whatever the filter. */
  total: number;
  folders: readonly string[];
}

/** The first `limit` sessions whose name, recap, first prompt, project or id holds every word of `q`. */
export async function sessionList(
  sessions: SessionRegistry,
  { q = "", limit, version: known }: Query,
  signal: AbortSignal,
): Promise<SessionList> {
  const { catalog, live, folders } = sessions;
  const words = q.toLowerCase().split(/\s+/);
  const files = await catalog.files(signal);
  const rows: SessionRow[] = [];
  if (live && !files.includes(live.file!) && !q) {
    const unsaved = { id: live.id, name: "Current session", isThisProject: true, lastActivity: 0, calls: 0, cost: 0 };
    rows.push({ ...unsaved, key: live.id, live: true });
  }
  let more = false;
  for (const file of files) {
    if ((more = rows.length >= (Number(limit) || 50))) break;
    const summary = await catalog.summary(file, signal);
    if (!summary) continue;
    const { file: _path, ...row } = summary;
    const text = [row.name, row.recap, row.firstPrompt, row.project, row.id].join("\n").toLowerCase();
    if (!words.every((word) => text.includes(word))) continue;
    rows.push({ ...row, key: sessions.keyOf(file, row.id), live: file === live?.file });
  }
  const version = createHash("sha256").update(JSON.stringify(rows)).digest("base64url");
  return { rows: version === known ? undefined : rows, version, more, total: files.length, folders };
}
