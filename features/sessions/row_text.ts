import { excerpt } from "../_shared/excerpt.ts";

const ROW_TEXT_LENGTH = 300;

/** A text as a list shows it, or `undefined` for a blank one. */
export function rowText(text: unknown): string | undefined {
  // A copy, because a slice would keep all of a long text alive in the cache.
  return typeof text === "string" && structuredClone(excerpt(text, ROW_TEXT_LENGTH)) || undefined;
}
