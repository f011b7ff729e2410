import { parseTree } from "jsonc-parser";

/** The JSON text of a meta with another title, and every other character as it was. */
export function withTitle(text: string, title: string): string {
  const properties = parseTree(text)!.children!;
  const value = JSON.stringify(title);
  // Of repeated keys, JSON.parse takes the last.
  const old = properties.findLast(({ children }) => children?.[0].value === "title")?.children?.[1];
  if (old) return text.slice(0, old.offset) + value + text.slice(old.offset + old.length);
  const { offset } = properties[0];
  const indent = text.slice(text.indexOf("{") + 1, offset);
  return `${text.slice(0, offset)}"title":${indent && " "}${value},${indent}${text.slice(offset)}`;
}
