import type { DebugLog } from "../../_shared/debug_log.ts";
import { guard } from "../../_shared/guard.ts";
import type { Message } from "../../sessions/types.ts";
import { answerFacts } from "../store/stored_call.ts";
import type { TraceStore } from "../store/trace_store.ts";
import type { CallStart, TraceWriter } from "../store/trace_writer.ts";
import type { CallObserver, StreamEvent } from "./call_observer.ts";

/** A call that is about to be made. */
export interface NewCall {
  start: Omit<CallStart, "id" | "startedAt">;
  messages: readonly Message[];
  signal?: AbortSignal;
  /** Writes the record that the call refers to, unless this writer already has. */
  declare?(writer: TraceWriter): void;
}

/** What a {@linkcode Recorder} writes to and reports to. */
export interface RecorderOptions {
  store: TraceStore;
  nextId(): string;
  log: DebugLog;
  onEvent(callId: string, event: StreamEvent): void;
  onEnd(callId: string): void;
}

/** Writes the life of each call to the store. */
export interface Recorder {
  begin(call: NewCall): CallObserver;
  /** Writes the answers that were waiting for Pi to complete them. */
  flush(): void;
  /** Ends the calls that are still open, with what they have streamed. */
  close(): void;
}

/** Creates a {@linkcode Recorder}. */
export function createRecorder({ store, nextId, log, onEvent, onEnd }: RecorderOptions): Recorder {
  const interrupts = new Set<() => void>();
  const waitingEnds = new Set<() => void>();
  const flush = guard(log, () => waitingEnds.forEach((finish) => finish()));

  function begin({ start, messages, signal, declare }: NewCall): CallObserver {
    const id = nextId();
    const startedAt = Date.now();
    let declaredTo: TraceWriter | undefined;
    let hasRequest = false;
    let firstTokenAt: number | undefined;
    let partial: Message | undefined;

    /** Puts the call's own record first, wherever the writer does not have it yet. */
    const declared = (record?: (writer: TraceWriter) => void) => (writer: TraceWriter): void => {
      if (writer !== declaredTo) {
        declare?.(writer);
        writer.call({ ...start, id, startedAt });
        declaredTo = writer;
      }
      record?.(writer);
    };

    function request(payload?: unknown): void {
      if (!interrupts.has(interrupt)) return;
      hasRequest = true;
      store.write(declared((writer) => writer.request(id, start.kind, { messages, payload })));
    }

    function end(output: Message | undefined, status?: "aborted" | "interrupted"): void {
      // A custom provider need not show its payload, and a call can fail before it has one.
      if (!hasRequest) request();
      if (!interrupts.delete(interrupt)) return;
      // Finished calls linger until a full collection. With their histories, each minor one would take twice as long.
      messages = [];
      const endedAt = Date.now();
      // The agent loop still adds a field. Stored with it, the answer is the very message of the next context.
      const waiting = start.kind === "agent" ? setImmediate(flush) : undefined;
      const finish = (): void => {
        waitingEnds.delete(finish);
        clearImmediate(waiting);
        const facts = answerFacts(output ?? { role: "assistant" });
        const ending = { ...facts, status: status ?? facts.status, firstTokenAt, endedAt, output };
        store.write(declared((writer) => writer.end(id, ending)));
        onEnd(id);
      };
      if (waiting) waitingEnds.add(finish);
      else finish();
    }

    function interrupt(): void {
      end(partial, signal?.aborted ? "aborted" : "interrupted");
    }

    interrupts.add(interrupt);
    store.writeSoon(declared());
    return {
      payload: guard(log, (payload) => store.resuming ? store.resuming.then(() => request(payload)) : request(payload)),
      response: guard(log, ({ status, headers }) => {
        const attempt = { at: Date.now(), status, headers: { ...headers } };
        store.writeSoon(declared((writer) => writer.attempt(id, attempt)));
      }),
      event: guard(log, (event) => {
        if (!hasRequest) request();
        partial = event.partial ?? partial;
        if (event.contentIndex === undefined) return;
        firstTokenAt ??= Date.now();
        onEvent(id, event);
      }),
      end: guard(log, (answer) => end(answer)),
    };
  }

  return {
    begin,
    flush,
    close() {
      interrupts.forEach((interrupt) => interrupt());
      flush();
    },
  };
}
