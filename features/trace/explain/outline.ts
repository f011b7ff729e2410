/** Past this depth, which no real schema or argument reaches, a value is left out. */
export const DEEPEST = 200;

/** A JSON value as indented `key: value` lines. Strings stay unescaped, so that a phrase in one can be found. */
export function outline(value: unknown, depth: number = 0): string {
  if (typeof value !== "object" || value === null) return String(value);
  if (depth > DEEPEST) return "…";
  const indent = " ".repeat(depth);
  const lines: string[] = [];
  for (const [key, item] of Object.entries(value)) {
    if (item === undefined) continue;
    const gap = typeof item === "object" && item !== null ? "\n" : " ";
    lines.push(`${indent}${Array.isArray(value) ? "-" : `${key}:`}${gap}${outline(item, depth + 1)}`);
  }
  return lines.join("\n") || indent + (Array.isArray(value) ? "[]" : "{}");
}
