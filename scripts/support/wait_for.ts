import { setTimeout as sleep } from "node:timers/promises";

/** Polls until `check` gives something truthy, and returns that. `what` completes "Timed out waiting for …". */
export async function waitFor<T>(
  check: () => T | Promise<T>,
  what: string | (() => string) = String(check),
  timeout = 60_000,
): Promise<Exclude<NonNullable<T>, false>> {
  const deadline = Date.now() + timeout;
  for (let pause = 2;; pause = Math.min(50, pause * 2)) {
    const result = await check();
    if (result) return result as Exclude<NonNullable<T>, false>;
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${typeof what === "string" ? what : what()}`);
    await sleep(pause);
  }
}
