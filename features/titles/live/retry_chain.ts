import { clearTimeout, setTimeout } from "node:timers";

/** Retries that are under way. */
export interface Retries {
  stop(): void;
}

/** Calls `attempt` after each of the delays in turn, telling it which call is the last. The timer never keeps Pi alive. */
export function startRetryChain(delays: readonly number[], attempt: (isLast: boolean) => void): Retries {
  let timer: NodeJS.Timeout | undefined;
  function schedule(index: number): void {
    if (index === delays.length) return;
    timer = setTimeout(() => {
      schedule(index + 1);
      attempt(index === delays.length - 1);
    }, delays[index]).unref();
  }
  schedule(0);
  return { stop: () => clearTimeout(timer) };
}
