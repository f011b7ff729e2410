/** An entry's time in epoch milliseconds, or `NaN` when it has none that can be read. */
export function entryTime({ timestamp }: { timestamp?: unknown }): number {
  return typeof timestamp === "string" || typeof timestamp === "number" ? new Date(timestamp).getTime() : NaN;
}
