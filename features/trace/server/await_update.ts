import type { Query } from "./route_query.ts";
import { sessionGlance } from "./session_glance.ts";
import type { SessionRegistry } from "./session_registry.ts";
import { type SessionUpdate, sessionUpdate } from "./session_update.ts";

const WAIT_MS = 20_000;
// Another Pi's progress shows only in its files.
const POLL_MS = 200;

/**
 * Answers once there is something after the cursor, or at once with `now`. A page asks again only when it has taken
 * the last answer, so nothing queues for a slow one, and reconnecting is the same as carrying on. With `glance`,
 * a long session answers with its end alone.
 */
export async function awaitUpdate(
  sessions: SessionRegistry,
  { session: key = "", cursor, current, now, glance }: Query,
  signal: AbortSignal,
): Promise<SessionUpdate> {
  const deadline = Date.now() + (now ? 0 : WAIT_MS);
  while (true) {
    const { live } = sessions;
    const activity = live?.id === key ? live.activity : undefined;
    const update = (glance && sessionGlance(sessions.sourcesOf(key).session, activity)) ||
      sessionUpdate(sessions.traceOf(key, activity ? POLL_MS : 0), cursor, activity);
    if (update.cursor !== cursor || live?.id !== current || signal.aborted || Date.now() >= deadline) {
      return { ...update, currentSessionId: live?.id };
    }
    await sessions.nextEvent(POLL_MS);
  }
}
