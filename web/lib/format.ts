import { formatPercent } from "../../features/_shared/format_figures.ts";
import { promptTokens } from "../../features/sessions/read_usage.ts";
import type { Usage } from "../../features/sessions/types.ts";

/** A count in few characters: `950`, `12.3k`, `1.2M`. */
export function formatShort(count: number): string {
  if (count < 1000) return String(Math.round(count));
  return count < 999_500 ? `${(count / 1000).toFixed(count < 99_950 ? 1 : 0)}k` : `${(count / 1e6).toFixed(1)}M`;
}

function dateFormat(options: Intl.DateTimeFormatOptions): (moment: number | string | undefined) => string {
  // Making a format costs far more than using one.
  let format: Intl.DateTimeFormat | undefined;
  return (moment) => {
    const date = new Date(moment ?? NaN);
    return Number.isNaN(date.getTime()) ? "" : (format ??= new Intl.DateTimeFormat(undefined, options)).format(date);
  };
}

/** A date and time in the reader's own way, or nothing for an unreadable one. */
export const formatMoment = dateFormat({ dateStyle: "medium", timeStyle: "medium" });
/** Hours and minutes. */
export const formatClock = dateFormat({ timeStyle: "short", hourCycle: "h23" });
const formatDay = dateFormat({ dateStyle: "medium" });

/** A line of Markdown without the marks of headings, bold text and code, for a preview. */
export function withoutMarks(line: string): string {
  return line.replace(/(?<=^| )#{1,6} |`+|\*\*(?=\w)|(?<=[\w.:!?])\*\*/g, "");
}

/** How long ago, roughly; after a week, the date. */
export function formatAgo(moment: number): string {
  const minutes = Math.floor((Date.now() - moment) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  if (minutes < 7 * 24 * 60) return `${Math.floor(minutes / 24 / 60)} d ago`;
  return formatDay(moment);
}

/** The part of the prompt that came from the cache, such as `93%`. */
export function formatCacheShare(usage: Usage): string {
  return formatPercent(usage.cacheRead, promptTokens(usage));
}
