const RETRY_MS = 1000;
// The server answers a waiting request within 20 s, and may need as long again to read a huge trace.
const GIVE_UP_MS = 120_000;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Calls `poll` again and again until the returned function is called. After its first answer a hidden page rests:
 * nobody looks, and a browser allows only six connections to a server.
 */
export function keepPolling(
  poll: (signal: AbortSignal) => Promise<void>,
  { pauseMs, onError }: { pauseMs: number; onError(error: unknown): void },
): () => void {
  let stopped = false;
  let request = new AbortController();
  let resume = (): void => {};
  function onVisibility(): void {
    if (document.hidden) request.abort();
    else resume();
  }
  document.addEventListener("visibilitychange", onVisibility);

  (async () => {
    while (!stopped) {
      request = new AbortController();
      try {
        await poll(AbortSignal.any([request.signal, AbortSignal.timeout(GIVE_UP_MS)]));
        await pause(pauseMs);
      } catch (error) {
        if (!request.signal.aborted) {
          onError(error);
          await pause(RETRY_MS);
        }
      }
      if (document.hidden) await new Promise<void>((resolve) => resume = resolve);
    }
  })();

  return () => {
    stopped = true;
    request.abort();
    document.removeEventListener("visibilitychange", onVisibility);
  };
}
