/** A count with thousands separators: `12,345`. */
export function formatCount(count: number): string {
  // Intl would cost a short command a fifth of its run to load.
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A count and its noun: `1 call`, `2 calls`. */
export function formatCounted(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

/** A share as a whole percentage, in which only none is `0%` and only all is `100%`. */
export function formatPercent(part: number, whole: number): string {
  const share = whole ? 100 * part / whole : 0;
  if (share > 0 && share < 0.5) return "<1%";
  return `${share < 100 ? Math.min(99, Math.round(share)) : Math.round(share)}%`;
}

/** US dollars, with enough decimals to show the cost of one call: `$0.0042`, `$12.30`. */
export function formatCost(dollars: number): string {
  if (dollars > 0 && dollars < 0.00005) return "<$0.0001";
  return `$${dollars.toFixed(dollars === 0 || dollars >= 1 ? 2 : 4)}`;
}

/** A length of time: `850 ms`, `2.4 s`, `3 min 5 s`, `2 h 10 min`. */
export function formatElapsed(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** A size in decimal units: `512 B`, `1.2 MB`. */
export function formatBytes(bytes: number): string {
  // The factor moves what would round to 1000.0 up a unit.
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes * 1.00005)) / 3));
  return `${(bytes / 1000 ** power).toFixed(power === 0 ? 0 : 1)} ${["B", "KB", "MB", "GB"][power]}`;
}
