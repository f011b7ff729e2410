import type { Usage } from "../../features/sessions/types.ts";

/** A count in few characters: `950`, `12.3k`, `1.2M`. */
export function formatShort(count: number): string {
  if (count < 1000) return String(Math.round(count));
  return count < 999_500 ? `${(count / 1000).toFixed(count < 99_950 ? 1 : 0)}k` : `${(count / 1e6).toFixed(1)}M`;
}

/** A date and time in the reader's own way, or nothing for an unreadable one. */
export function formatMoment(moment: number | string | undefined): string {
  const date = new Date(moment ?? NaN);
  return Number.isNaN(date.getTime())
    ? ""
    : date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}

/** How long ago, roughly; after a week, the date. */
export function formatAgo(moment: number): string {
  const minutes = Math.floor((Date.now() - moment) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  if (minutes < 7 * 24 * 60) return `${Math.floor(minutes / 24 / 60)} d ago`;
  return new Date(moment).toLocaleDateString(undefined, { dateStyle: "medium" });
}

/** The last part of a path of any system. */
export function lastPathPart(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

/** All prompt tokens, cached or not. */
export function promptTokens(usage: Usage): number {
  return usage.input + usage.cacheRead + usage.cacheWrite;
}

/** The part of the prompt that came from the cache, such as `93%`. */
export function formatCacheShare(usage: Usage): string {
  return `${Math.floor(100 * usage.cacheRead / (promptTokens(usage) || 1))}%`;
}
