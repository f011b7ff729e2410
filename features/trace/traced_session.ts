import { join } from "node:path";
import process from "node:process";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { DebugLog } from "../_shared/debug_log.ts";
import { errorMessage } from "../_shared/error_message.ts";
import { guard } from "../_shared/guard.ts";
import { terminalText } from "../_shared/terminal_text.ts";
import { createLiveFeed, type LiveFeed } from "./capture/live_feed.ts";
import { type SessionTracer, startSessionTracer } from "./capture/session_tracer.ts";
import type { LiveViewer } from "./live_events.ts";
import { traceFileName, traceFolder } from "./store/trace_paths.ts";
import { readTraceSettings, type TraceSettings } from "./store/trace_settings.ts";

/** The session that Pi has open, with its tracer while tracing is on. */
export interface TracedSession {
  readonly feed: LiveFeed;
  readonly tracer: SessionTracer | undefined;
  /** Why the trace is held in memory, if it is. */
  readonly memoryCause: string | undefined;
  setEnabled(enabled: boolean): void;
  /** Shows this session in a viewer, and gives its address. */
  showIn(viewer: LiveViewer): string;
  /** Tells the user, on stderr where Pi has no interface. It never throws, even once the session is over. */
  tell(text: string, level: "info" | "warning" | "error"): void;
  close(): void;
}

/** Starts a {@linkcode TracedSession} as the settings say. */
export function startTracedSession(ctx: ExtensionContext, log: DebugLog): TracedSession {
  const { sessionManager } = ctx;
  const sessionId = sessionManager.getSessionId();
  const feed = createLiveFeed(ctx, log);
  let tracer: SessionTracer | undefined;
  let memoryCause: string | undefined;

  const tell: TracedSession["tell"] = guard(log, (text, level) => {
    if (ctx.hasUI) ctx.ui.notify(terminalText(text), level);
    else process.stderr.write(`${terminalText(text)}\n`);
  });

  function fallBackToMemory(cause: string): void {
    memoryCause = cause;
    tell(`${cause}. This session's trace is kept in memory only; /trace-view shows it.`, "warning");
  }

  /** Broken settings may have moved the folder or switched tracing off, so they allow no file. */
  function readSettings(): TraceSettings | undefined {
    memoryCause = sessionManager.getSessionFile() ? undefined : "the session is not saved";
    try {
      return readTraceSettings();
    } catch (error) {
      if (!memoryCause) fallBackToMemory(errorMessage(error));
    }
  }

  function start(settings: TraceSettings | undefined): void {
    const path = memoryCause ? undefined : join(traceFolder(ctx.cwd, settings?.traceDir), traceFileName(sessionId));
    const isSession = path !== undefined && path === sessionManager.getSessionFile();
    if (isSession) fallBackToMemory(`Cannot write the trace to "${path}": that is the session's own file`);
    const onDiskFault = (cause: string): void => fallBackToMemory(`Cannot write the trace: ${cause}`);
    tracer = startSessionTracer(ctx, { path: isSession ? undefined : path, feed, log, onDiskFault });
  }

  function stop(): void {
    const stopped = tracer;
    tracer = undefined;
    stopped?.close();
  }

  const settings = readSettings();
  if (settings?.traceEnabled !== false) start(settings);

  return {
    feed,
    get tracer(): SessionTracer | undefined {
      return tracer;
    },
    get memoryCause(): string | undefined {
      return memoryCause;
    },
    setEnabled(enabled) {
      if (!enabled) stop();
      else if (!tracer) start(readSettings());
    },
    showIn(viewer) {
      feed.connect(viewer, tracer?.store.heldInMemory() ?? []);
      return viewer.url(sessionId);
    },
    tell,
    close() {
      try {
        stop();
      } finally {
        feed.close();
      }
    },
  };
}
