import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { sessionFolders } from "../../sessions/pi_folders.ts";
import { createSessionCatalog, type SessionCatalog, type SessionScope } from "../../sessions/session_catalog.ts";
import { sessionFiles } from "../../sessions/session_files.ts";
import type { LiveEvent } from "../live_events.ts";
import { parseTrace, type TraceSources } from "../store/parse_trace.ts";
import { traceSources } from "../store/read_trace.ts";
import type { Trace } from "../types.ts";
import { createLiveSession, type LiveSession } from "./live_session.ts";
import { RequestError } from "./route_query.ts";
import { createSessionKeys, type SessionKeys } from "./session_keys.ts";

/** The sessions that one viewer can show, by key. It reads a file only when asked, and forgets it when nobody looks. */
export interface SessionRegistry extends SessionKeys {
  /** The session that the serving Pi runs, if any. */
  readonly live: LiveSession | undefined;
  /** Lists the sessions in Pi's folders. */
  readonly catalog: SessionCatalog;
  /** Those folders. */
  readonly folders: readonly string[];
  /** Where a session's lines are. Throws when there is no such session. */
  sourcesOf(key: string): TraceSources;
  /** A session, read up to now; or up to `maxAgeMs` ago, if Pi has told of nothing but streamed output since. */
  traceOf(key: string, maxAgeMs?: number): Trace;
  take(event: LiveEvent): void;
  /** Resolves at Pi's next event, or after `ms`. */
  nextEvent(ms: number): Promise<void>;
}

interface OpenSession {
  trace: Trace;
  /** What it was read from: when any of these changes, it is read again. */
  origins: unknown[];
  readAt: number;
  expiry: ReturnType<typeof setTimeout>;
}

const MAX_OPEN = 4;
const KEEP_MS = 120_000;

/** Creates a {@linkcode SessionRegistry}. */
export function createSessionRegistry(scope: SessionScope): SessionRegistry {
  let folders = scope.folders ?? sessionFolders(scope.cwd);
  let catalog = createSessionCatalog({ ...scope, folders });
  let live: LiveSession | undefined;
  const keys = createSessionKeys(() => sessionFiles(folders));
  const open = new Map<string, OpenSession>();
  const waiting = new Set<() => void>();

  function fileOf(key: string): string | undefined {
    if (key !== live?.id) return keys.fileOf(key);
    return live.file && existsSync(live.file) ? live.file : undefined;
  }

  function sourcesOf(key: string): TraceSources {
    const file = fileOf(key);
    if (key !== live?.id) {
      if (file) return traceSources(file);
      throw new RequestError(`Cannot find session "${key}": it was deleted, or was never saved`, 404);
    }
    const sources = file ? traceSources(file) : { session: live.sessionSource(), traces: [] };
    return { ...sources, traces: [...sources.traces, ...live.traceSources()] };
  }

  function close(key: string): void {
    clearTimeout(open.get(key)?.expiry);
    open.delete(key);
  }

  function traceOf(key: string, maxAgeMs = 0): Trace {
    const known = open.get(key);
    if (known && known.readAt > performance.now() - maxAgeMs) return known.trace;
    const origins = [fileOf(key), ...key === live?.id ? [live.sessionSource(), ...live.traceSources()] : []];
    close(key);
    const isCurrent = known?.origins.length === origins.length && known.origins.every((o, at) => o === origins[at]);
    const trace = isCurrent && known.trace.refresh() !== "replaced" ? known.trace : parseTrace(sourcesOf(key));
    open.set(key, { trace, origins, readAt: performance.now(), expiry: setTimeout(close, KEEP_MS, key).unref() });
    if (open.size > MAX_OPEN) close(open.keys().next().value!);
    return trace;
  }

  function enter(event: Extract<LiveEvent, { type: "session" }>): void {
    close(event.sessionId);
    live = createLiveSession(event);
    if (event.file) keys.claim(event.file, event.sessionId);
    // Only the running Pi knows of a --session-dir, and a resumed session may belong to another project.
    const usual = sessionFolders(event.cwd);
    const folder = event.file && dirname(event.file);
    folders = !folder || usual.includes(folder) || usual.includes(dirname(folder)) ? usual : [...usual, folder];
    catalog = createSessionCatalog({ cwd: event.cwd, folders });
  }

  return {
    ...keys,
    get live(): LiveSession | undefined {
      return live;
    },
    get catalog(): SessionCatalog {
      return catalog;
    },
    get folders(): readonly string[] {
      return folders;
    },
    fileOf,
    sourcesOf,
    traceOf,
    take(event) {
      if (event.type === "session") enter(event);
      else if (event.sessionId !== live?.id) return;
      else if (event.type !== "left") live.take(event);
      else {
        close(live.id);
        live = undefined;
      }
      const known = open.get(event.sessionId);
      if (known && event.type !== "output") known.readAt = -Infinity;
      for (const wake of waiting) wake();
    },
    nextEvent: (ms) =>
      new Promise((resolve) => {
        const timer = setTimeout(wake, ms);
        waiting.add(wake);
        function wake(): void {
          clearTimeout(timer);
          waiting.delete(wake);
          resolve();
        }
      }),
  };
}
