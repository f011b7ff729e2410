import { copyText } from "../_shared/copy_text.ts";
import { excerpt } from "../_shared/excerpt.ts";

const ROW_TEXT_LENGTH = 300;

/** A text as a list shows it, or `undefined` for a blank one. */
export function rowText(text: unknown): string | undefined {
  return typeof text === "string" && copyText(excerpt(text, ROW_TEXT_LENGTH)) || undefined;
}
