import { randomBytes } from "node:crypto";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { DebugLog } from "../../_shared/debug_log.ts";
import { errorMessage } from "../../_shared/error_message.ts";
import { guard } from "../../_shared/guard.ts";
import { configuredSecrets, secretsIn } from "../store/configured_secrets.ts";
import { createMasker } from "../store/mask.ts";
import { CREDENTIAL_NAME } from "../store/secret_patterns.ts";
import { openTraceStore, type TraceStore } from "../store/trace_store.ts";
import type { TraceWriter } from "../store/trace_writer.ts";
import type { CallKind, SummaryDetails } from "../types.ts";
import type { CalledModel, CallObserver, CallOptions } from "./call_observer.ts";
import { describeModel, kindOf, promptOf, transcriptOf } from "./describe_call.ts";
import type { LiveFeed } from "./live_feed.ts";
import { createRecorder } from "./recorder.ts";
import { createSessionTexts } from "./session_texts.ts";
import { type CallContext, type RuntimeObserver, tapRuntime } from "./tap_runtime.ts";

/** How to start a {@linkcode SessionTracer}. */
export interface TracerOptions {
  /** The trace file. Without one the trace is held in memory. */
  path?: string;
  feed: LiveFeed;
  log: DebugLog;
  onDiskFault(cause: string): void;
}

/** Records one session's calls, summaries and tool runs. */
export interface SessionTracer {
  readonly store: TraceStore;
  /** `hook` when this Pi cannot be tapped, so that its public hooks must call `begin`. */
  readonly source: "captured" | "hook";
  /** Calls and masked secrets since this tracer started. */
  readonly counts: { calls: number; masked: number };
  begin: RuntimeObserver["begin"];
  /** Reads the configured keys again, since a login can add one at any time. */
  learnSecrets(): void;
  /** Calls made with `signal` serve this summary. Its details are read at the first one, after every extension's edits. */
  beginSummary(kind: CallKind, signal: AbortSignal, details: () => SummaryDetails): void;
  endSummary(end: Parameters<TraceWriter["summaryEnd"]>[1]): void;
  beginTool(toolCallId: string): void;
  endTool(toolCallId: string, name: string, isError: boolean, durationMs: number | undefined): void;
  /** Writes a finished answer now, before Pi saves it. */
  flush(): void;
  close(): void;
}

/** Starts tracing the session of `ctx`. */
export function startSessionTracer(
  ctx: ExtensionContext,
  { path, feed, log, onDiskFault }: TracerOptions,
): SessionTracer {
  const { sessionManager, modelRegistry } = ctx;
  const sessionId = sessionManager.getSessionId();
  const writerId = randomBytes(4).toString("hex");
  const masker = createMasker();
  const session = { sessionId, cwd: ctx.cwd, sessionFile: sessionManager.getSessionFile() };
  const share = createSessionTexts(sessionManager, log);
  const store = openTraceStore({ path, session, writerId, masker, share, log, onDiskFault, onWrite: feed.traceGrew });
  const toolStarts = new Map<string, number>();
  let ids = 0;
  let calls = 0;
  let summary:
    | { id: string; kind: CallKind; signal: AbortSignal; details(): SummaryDetails; declaredTo?: TraceWriter }
    | undefined;
  const nextId = (): string => `${writerId}-${++ids}`;
  const recorder = createRecorder({ store, nextId, log, onEvent: feed.output, onEnd: feed.outputEnded });

  const credentials: RuntimeObserver["credentials"] = guard(log, (resolved) => {
    const headers = Object.entries(resolved?.headers ?? {}).filter(([name]) => CREDENTIAL_NAME.test(name));
    for (const value of [resolved?.apiKey, ...headers.map(([, header]) => header)]) {
      if (value) secretsIn(value).forEach(masker.learn);
    }
  });

  function learnSecrets(): void {
    configuredSecrets().forEach(masker.learn);
    for (const id of modelRegistry.getRegisteredProviderIds?.() ?? []) {
      credentials(modelRegistry.getRegisteredProviderConfig(id));
    }
  }

  function observe(model: CalledModel, context: CallContext, options: CallOptions): CallObserver {
    const serves = summary?.signal === options.signal ? summary : undefined;
    const kind = serves?.kind ?? kindOf(options, sessionId, ctx.signal);
    const messages = transcriptOf(context);
    if (calls++ === 0) learnSecrets();
    return recorder.begin({
      start: {
        kind,
        source,
        parentEntryId: sessionManager.getLeafId() ?? undefined,
        prompt: kind === "extension" ? promptOf(messages, masker) : undefined,
        summaryId: serves?.id,
        ...describeModel(model, options),
      },
      messages,
      signal: options.signal,
      declare(writer) {
        if (!serves || serves.declaredTo === writer) return;
        serves.declaredTo = writer;
        writer.summary(serves.id, serves.details());
      },
    });
  }

  const begin: RuntimeObserver["begin"] = (model, context, options) => {
    try {
      return observe(model, context, options);
    } catch (error) {
      log(`a call was not recorded: ${errorMessage(error)}`);
    }
  };
  const untap = tapRuntime(modelRegistry, { begin, credentials });
  const source = untap ? "captured" : "hook";

  return {
    store,
    source,
    get counts(): SessionTracer["counts"] {
      return { calls, masked: masker.count };
    },
    begin,
    learnSecrets,
    beginSummary: (kind, signal, details) => void (summary = { id: nextId(), kind, signal, details }),
    endSummary(end) {
      const ended = summary;
      summary = undefined;
      if (ended?.declaredTo) store.write((writer) => writer.summaryEnd(ended.id, end));
    },
    beginTool: (toolCallId) => void toolStarts.set(toolCallId, Date.now()),
    endTool(toolCallId, name, isError, durationMs) {
      const endedAt = Date.now();
      // Pi's own duration leaves out the wait for a permission prompt or for the other tools of a batch.
      const startedAt = durationMs === undefined
        ? toolStarts.get(toolCallId) ?? endedAt
        : endedAt - Math.round(durationMs);
      toolStarts.delete(toolCallId);
      store.writeSoon((writer) => writer.tool({ toolCallId, name, startedAt, endedAt, isError }));
    },
    flush: recorder.flush,
    close() {
      untap?.();
      try {
        recorder.close();
      } finally {
        store.close();
      }
    },
  };
}
