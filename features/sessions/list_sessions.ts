import { createSessionCatalog, type SessionScope, type SessionSummary } from "./session_catalog.ts";

/**
 * Lists Pi's sessions: this project's first, then the last active first. Each file is read when its turn comes, so
 * stopping early is cheap. Files that are no Pi session are left out.
 * Needs read permission for Pi's folders, the `PI_CODING_AGENT_*` variables and the home folder's name.
 *
 * @example
 * ```ts
 * import { listSessions } from "@pi-logbook/pi-logbook/sessions";
 *
 * for await (const { id, name, calls, cost } of listSessions()) console.log(id, name, calls, cost);
 * ```
 */
export async function* listSessions(scope: SessionScope = {}): AsyncGenerator<SessionSummary, void> {
  const catalog = createSessionCatalog(scope);
  for (const file of await catalog.files()) {
    const summary = await catalog.summary(file);
    if (summary) yield summary;
  }
}
