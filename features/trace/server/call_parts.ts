import { excerpt } from "../../_shared/excerpt.ts";
import { isRecord } from "../../_shared/is_record.ts";
import { asText } from "../../_shared/stored_text.ts";
import type { Message } from "../../sessions/types.ts";
import type { PiContext, SummaryDetails } from "../types.ts";
import { describeMessage, PREVIEW_LENGTH } from "./describe_message.ts";
import { type NodeKind, roleKind } from "./outline_node.ts";
import { providerMessage } from "./provider_message.ts";

/** One row of a call's detail, without its body. */
export interface Part {
  kind: NodeKind;
  title: string;
  preview: string;
  /** The characters of text in it. */
  size: number;
}

/** A list in a context, a payload or a summary, whose items open one by one. */
export interface PartGroup {
  title: string;
  /** Leads from the document to the list. */
  path: string[];
  /** Whether `path` leads to the only part itself. */
  single?: true;
  /** How an item is to be read. */
  shape: "section" | "tool" | "message" | "provider";
  parts: Part[];
}

/** A document's small fields and its lists. */
export interface DocumentOutline {
  fields: [name: string, value: string][];
  groups: PartGroup[];
}

/** A summary's details, with the messages that a compaction left in the context. */
export type SummaryDocument = SummaryDetails & { keptMessages?: readonly Message[] };

const FIELD_LENGTH = 200;
// Calls share the objects that they repeat, so the next call's outline costs only what is new.
const described = new WeakMap<object, Part>();

function textSize(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce((sum: number, field) => sum + textSize(field), 0);
}

function describePart(item: unknown, shape: PartGroup["shape"]): Part {
  const record = isRecord(item) ? item : {};
  const size = textSize(item);
  if (shape === "section") {
    const text = asText(record.text);
    return { kind: "system", title: asText(record.name), preview: excerpt(text, PREVIEW_LENGTH), size: text.length };
  }
  if (shape === "tool") {
    const tool = isRecord(record.function) ? record.function : record;
    const title = asText(tool.name) || asText(tool.type) || Object.keys(tool).join(", ");
    return { kind: "tool", title, preview: excerpt(asText(tool.description), PREVIEW_LENGTH), size };
  }
  const message = shape === "provider" ? providerMessage(item) : { ...record, role: asText(record.role) } as Message;
  const title = asText(record.toolName) || asText(record.customType) || asText(record.role) || asText(record.type);
  return { kind: roleKind(message.role), title: title || "text", preview: describeMessage(message), size };
}

function group(title: string, path: string[], shape: PartGroup["shape"], items: readonly unknown[]): PartGroup {
  const parts = items.map((item) => {
    if (!isRecord(item)) return describePart(item, shape);
    if (!described.has(item)) described.set(item, describePart(item, shape));
    return described.get(item)!;
  });
  return { title, path, shape, parts };
}

/** The outline of what Pi handed to the provider's client. */
export function contextOutline({ sections, tools, messages }: PiContext): DocumentOutline {
  return {
    fields: [],
    groups: [
      group("System prompt", ["sections"], "section", sections),
      group("Tools", ["tools"], "tool", tools),
      group("Messages", ["messages"], "message", messages),
    ],
  };
}

/** The outline of what a compaction or a branch summary read and kept. */
export function summaryOutline(
  { messagesToSummarize, turnPrefixMessages, keptMessages = [] }: SummaryDocument,
): DocumentOutline {
  const groups = [
    group("Summarised messages", ["messagesToSummarize"], "message", messagesToSummarize),
    group("Split-turn prefix", ["turnPrefixMessages"], "message", turnPrefixMessages),
    group("Kept messages", ["keptMessages"], "message", keptMessages),
  ];
  return { fields: [], groups: groups.filter(({ parts }) => parts.length > 0) };
}

/** The outline of a payload of any API: its lists of objects and its long texts are groups, the rest are fields. */
export function payloadOutline(payload: unknown): DocumentOutline {
  const outline: DocumentOutline = { fields: [], groups: [] };
  function visit(value: unknown, path: string[]): void {
    const title = path.join(".") || "payload";
    if (Array.isArray(value) && value.some(isRecord)) {
      const isTools = path.at(-1) === "tools" || path.at(-1) === "functionDeclarations";
      if (isTools && value[0]?.functionDeclarations) value.forEach((item, index) => visit(item, [...path, `${index}`]));
      else outline.groups.push(group(title, path, isTools ? "tool" : "provider", value));
    } else if (path.length > 0 && textSize(value) <= FIELD_LENGTH) {
      if (value !== undefined) outline.fields.push([title, JSON.stringify(value)]);
    } else if (isRecord(value)) {
      for (const [name, field] of Object.entries(value)) visit(field, [...path, name]);
    } else outline.groups.push({ ...group(title, path, "provider", [value]), single: true });
  }
  visit(payload, []);
  return outline;
}
