import { existsSync } from "node:fs";
import { clearTimeout, setTimeout } from "node:timers";
import type { DebugLog } from "../../_shared/debug_log.ts";
import { errorMessage } from "../../_shared/error_message.ts";
import { guard } from "../../_shared/guard.ts";
import { createDiskSink, type Sink } from "./disk_sink.ts";
import type { ShareText } from "./imprint.ts";
import type { Masker } from "./mask.ts";
import { createMemorySink, type MemoryLines } from "./memory_sink.ts";
import type { HeaderRecord } from "./records.ts";
import { createTraceWriter, type TraceWriter } from "./trace_writer.ts";

// Past this a request goes ahead, and its context is stored once more.
const LONGEST_RESUME_MS = 3_000;
const LONGEST_WAIT_MS = 40;

type Write = (writer: TraceWriter) => void;

/** How to open a {@linkcode TraceStore}. */
export interface TraceStoreOptions {
  /** Without a path the trace is held in memory. */
  path?: string;
  session: Omit<HeaderRecord, "type" | "version">;
  writerId: string;
  masker: Masker;
  share?: ShareText;
  log: DebugLog;
  /** Hears, once, why the file was given up for memory. */
  onDiskFault(cause: string): void;
  /** Hears of each append, with its lines when they went to memory. */
  onWrite(inMemory?: MemoryLines): void;
}

/** One session's trace as it is being written: to its file, or to memory once that fails. */
export interface TraceStore {
  /** The file, unless the trace is in memory. */
  readonly path: string | undefined;
  /** Pending while an existing trace is read, so that its content is not stored again. It never rejects. */
  readonly resuming: Promise<void> | undefined;
  /** Appends what `record` writes. It gets a new writer whenever earlier lines were lost, and may run twice. */
  write(record: Write): void;
  /** The same for a small record that cannot change: it goes with the next write, or within a moment. */
  writeSoon(record: Write): void;
  heldInMemory(): MemoryLines[];
  close(): void;
}

/** Opens a {@linkcode TraceStore}. Nothing is created before the first write. */
export function openTraceStore(options: TraceStoreOptions): TraceStore {
  const { masker, share, log } = options;
  const memory = createMemorySink(options.onWrite);
  const closing = new AbortController();
  const waiting: Write[] = [];
  const startTimer = (): NodeJS.Timeout => setTimeout(guard(log, flush), LONGEST_WAIT_MS).unref();
  let timer: NodeJS.Timeout | undefined;
  let { path } = options;
  let sink: Sink = path === undefined ? memory : createDiskSink(path, options.writerId);
  let writer = startWriter();
  let resuming = path !== undefined && existsSync(path) ? resume(path, writer) : undefined;

  function startWriter(): TraceWriter {
    const started = createTraceWriter(masker, { share });
    started.header(options.session);
    return started;
  }

  async function resume(file: string, resumed: TraceWriter): Promise<void> {
    try {
      const { readResumption } = await import("./read_resumption.ts");
      resumed.resume(
        await readResumption(file, AbortSignal.any([closing.signal, AbortSignal.timeout(LONGEST_RESUME_MS)])),
      );
    } catch (error) {
      log(`not building on the earlier trace: ${errorMessage(error)}`);
    }
    resuming = undefined;
  }

  function append(records: readonly Write[]): void {
    try {
      sink.append((isNew) => {
        if (isNew) writer = startWriter();
        for (const record of records) {
          try {
            record(writer);
          } catch (error) {
            // One value that cannot be encoded is no reason to give up the file.
            log(`a record was left out: ${errorMessage(error)}`);
          }
        }
        return writer.take();
      });
      if (sink !== memory) options.onWrite();
    } catch (error) {
      if (sink === memory) throw error;
      sink.close();
      sink = memory;
      path = undefined;
      append(records);
      options.onDiskFault(errorMessage(error));
    }
  }

  function flush(): void {
    const records = waiting.splice(0);
    if (records.length > 0 && !closing.signal.aborted) append(records);
  }

  return {
    get path(): string | undefined {
      return path;
    },
    get resuming(): Promise<void> | undefined {
      return resuming;
    },
    write(record) {
      waiting.push(record);
      flush();
    },
    writeSoon(record) {
      if (waiting.push(record) === 1 && !closing.signal.aborted) (timer ??= startTimer()).refresh();
    },
    heldInMemory: memory.held,
    close() {
      guard(log, flush)();
      clearTimeout(timer);
      closing.abort();
      sink.close();
    },
  };
}
