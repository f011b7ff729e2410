import { type FSWatcher, watch } from "node:fs";
import { basename, dirname } from "node:path";
import { errorMessage } from "../../_shared/error_message.ts";
import { log } from "../titles_log.ts";
import { type Retries, startRetryChain } from "./retry_chain.ts";

const DEBOUNCE_MS = 15;
// About two minutes in all, for the drives and sync tools that report no changes.
const BACKSTOP_DELAYS_MS = [250, 500, 1000, 2000, 4000, 8000, 15_000, 30_000, 60_000];

/** Calls `check` soon after each change to a meta, and at growing intervals. It watches the folder, as a rename replaces the file. */
export function watchMeta(path: string, check: (isLast: boolean) => void): Retries {
  let debounce: Retries | undefined;
  let watcher: FSWatcher | undefined;
  function checkSoon(): void {
    debounce ??= startRetryChain([DEBOUNCE_MS], () => {
      debounce = undefined;
      check(false);
    });
  }
  const report = (error: unknown): void => log(`cannot watch ${dirname(path)}: ${errorMessage(error)}`);
  try {
    watcher = watch(dirname(path), { persistent: false }, (_event, name) => {
      if (!name || name === basename(path)) checkSoon();
    }).on("error", report);
    log(`watching ${path}`);
  } catch (error) {
    report(error);
  }
  // The meta may have changed between the caller's read and the start of the watch.
  checkSoon();
  const backstop = startRetryChain(BACKSTOP_DELAYS_MS, check);
  return {
    stop() {
      watcher?.close();
      debounce?.stop();
      backstop.stop();
      log(`stopped watching ${path}`);
    },
  };
}
