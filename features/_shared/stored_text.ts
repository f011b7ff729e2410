/** A parsed JSON value if it is text. */
export function optionalText(stored: unknown): string | undefined {
  return typeof stored === "string" ? stored : undefined;
}
