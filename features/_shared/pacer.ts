import { setImmediate } from "node:timers/promises";

const SLICE_MS = 8;

/**
 * Long work awaits the result between its steps. That lets the event loop run every few milliseconds, so that Pi and
 * the server's other requests carry on, and throws once `signal` is aborted.
 */
export function createPacer(signal?: AbortSignal): () => Promise<void> {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart > SLICE_MS) {
      await setImmediate();
      sliceStart = performance.now();
    }
    signal?.throwIfAborted();
  };
}
