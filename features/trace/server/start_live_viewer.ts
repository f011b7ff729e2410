import { once } from "node:events";
import process from "node:process";
import { Worker } from "node:worker_threads";
import type { LiveViewer } from "../live_events.ts";
import { createToken, viewerPath } from "./viewer_address.ts";

/** What the worker starts from. */
export interface WorkerSettings {
  port: number;
  token: string;
}

const MAX_HEAP_MB = 2048;

/**
 * Starts the viewer on a thread of its own, so that no request can stall or crash Pi. Rejects when it cannot listen.
 * `onFault` hears when it stops later by itself.
 */
export async function startLiveViewer(
  { port: firstPort, onFault }: { port: number; onFault(error: Error): void },
): Promise<LiveViewer> {
  const token = createToken();
  const isSource = new URL(import.meta.url).pathname.endsWith(".ts");
  const worker = new Worker(new URL(`./viewer_worker.${isSource ? "ts" : "js"}`, import.meta.url), {
    workerData: { port: firstPort, token } satisfies WorkerSettings,
    // Pi's own flags, such as a preloaded module or the inspector, are not meant for this thread.
    execArgv: [],
    env: { ...process.env, NODE_NO_WARNINGS: "1" },
    // Anything printed would land in Pi's screen. Reading these streams would keep Pi from exiting.
    stdout: true,
    stderr: true,
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
  });
  let closed = false;
  let started = false;
  worker.on("exit", () => closed = true);
  worker.on("error", (error: Error) => {
    closed = true;
    try {
      if (started) onFault(error);
    } catch {
      // A throw from here would end Pi.
    }
  });
  const [port] = await once(worker, "message") as [number];
  started = true;
  worker.unref();

  return {
    port,
    get closed(): boolean {
      return closed;
    },
    url: (sessionId) => `http://127.0.0.1:${port}${viewerPath(token, sessionId)}`,
    send(event) {
      if (!closed) worker.postMessage(event);
    },
    async close() {
      closed = true;
      await worker.terminate();
    },
  };
}
