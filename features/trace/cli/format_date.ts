/** A moment in local time, to the minute: `2026-03-09 14:05`. */
export function formatDate(epochMs: number): string {
  const local = new Date(epochMs - new Date(epochMs).getTimezoneOffset() * 60_000);
  return local.toJSON()?.slice(0, 16).replace("T", " ") ?? "";
}
