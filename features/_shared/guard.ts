import type { DebugLog } from "./debug_log.ts";
import { errorMessage } from "./error_message.ts";

/**
 * Wraps a handler, timer or watcher callback so that it neither throws nor rejects: either would kill Pi.
 * The result is dropped, because Pi acts on whatever a handler returns.
 */
export function guard<Args extends unknown[]>(
  log: DebugLog,
  action: (...args: Args) => unknown,
): (...args: Args) => void | Promise<void> {
  const report = (error: unknown): void =>
    void log(`failed: ${error instanceof Error ? error.stack : errorMessage(error)}`);
  return (...args) => {
    try {
      const result = action(...args);
      if (result instanceof Promise) return result.then(() => {}, report);
    } catch (error) {
      report(error);
    }
  };
}
