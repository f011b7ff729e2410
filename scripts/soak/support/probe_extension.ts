// Loaded into Pi before pi-logbook. `/probe` notifies a Census as JSON, and `/reload-now` is `/reload` over RPC.
import { createHook } from "node:async_hooks";
import { readdirSync, watch } from "node:fs";
import process from "node:process";
import { queryObjects } from "node:v8";
import type { Worker } from "node:worker_threads";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";

/** What Pi's process holds after a full collection. Timers and watchers count whether or not they keep it alive. */
export type Census = Record<
  | "timers"
  | "watchers"
  | "file handles"
  | "threads"
  | "process listeners"
  | "sessions"
  | "wrappers"
  | "heap"
  | "viewer heap",
  number
>;

interface Watched {
  workers: Set<Worker>;
  /** The async ids of the pending timers. */
  timers: Set<number>;
  /** How many of pi-logbook's frames the latest model call went through. */
  wrappers: number;
}

const KEY = Symbol.for("pi-logbook.probe");

function startWatching({ modelRegistry }: ExtensionContext): Watched {
  const watched: Watched = { workers: new Set(), timers: new Set(), wrappers: 0 };
  createHook({
    init: (id, type) => void (type === "Timeout" && watched.timers.add(id)),
    destroy: (id) => void watched.timers.delete(id),
  }).enable();
  process.on("worker", (worker) => watched.workers.add(worker.once("exit", () => watched.workers.delete(worker))));
  const prototype = Object.getPrototypeOf((modelRegistry as unknown as { runtime: object }).runtime);
  const { streamSimple } = prototype;
  Error.stackTraceLimit = Infinity;
  prototype.streamSimple = function (...args: unknown[]) {
    watched.wrappers = new Error().stack!.split("\n").filter((frame) => /features.trace./.test(frame)).length;
    return streamSimple.apply(this, args);
  };
  return watched;
}

async function heapOf(worker: Worker): Promise<number> {
  // A snapshot is the only way to have another thread collect its garbage.
  (await worker.getHeapSnapshot()).destroy();
  return (await worker.getHeapStatistics()).used_heap_size;
}

async function takeCensus(ctx: ExtensionContext, { workers, timers, wrappers }: Watched): Promise<Census> {
  const countLike = (sample: object): number => queryObjects(sample.constructor, { format: "count" });
  const watcher = watch(ctx.cwd);
  watcher.close();
  const heaps = await Promise.all([...workers].map(heapOf));
  return {
    timers: timers.size,
    watchers: countLike(watcher) - 1,
    "file handles": readdirSync("/dev/fd").length,
    threads: workers.size,
    "process listeners": process.eventNames().reduce((sum, name) => sum + process.listenerCount(name), 0),
    sessions: countLike(ctx.sessionManager),
    wrappers,
    heap: process.memoryUsage().heapUsed,
    "viewer heap": heaps.reduce((sum, bytes) => sum + bytes, 0),
  };
}

export default function probe(pi: ExtensionAPI): void {
  const shared = globalThis as { [KEY]?: Watched };
  pi.on("session_start", (_event, ctx) => void (shared[KEY] ??= startWatching(ctx)));
  pi.registerCommand("probe", {
    handler: async (_args, ctx) => ctx.ui.notify(JSON.stringify(await takeCensus(ctx, shared[KEY]!))),
  });
  pi.registerCommand("reload-now", { handler: (_args, ctx) => ctx.reload() });
}
