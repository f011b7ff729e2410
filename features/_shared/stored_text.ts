/** A parsed JSON value if it is text. */
export function optionalText(stored: unknown): string | undefined {
  return typeof stored === "string" ? stored : undefined;
}

/** A parsed JSON value as text, which is empty when it is missing or of another type. */
export function asText(stored: unknown): string {
  return optionalText(stored) ?? "";
}
