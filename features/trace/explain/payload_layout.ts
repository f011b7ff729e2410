import { isRecord } from "../../_shared/is_record.ts";

/** Where the pieces of a request are, whatever the provider calls them. */
export interface Layout {
  system: readonly unknown[];
  tools: readonly unknown[];
  items: readonly unknown[];
  /** The first of `items` that is not the system prompt. */
  start: number;
  /** Every other field. */
  parameters: Record<string, unknown>;
}

const LIST_KEYS = ["messages", "input", "contents"];
const SYSTEM_KEYS = new Set(["system", "instructions", "systemInstruction", "system_instruction"]);
// Google and Bedrock keep the prompt or the tools one level down.
const GROUP_KEYS = new Set(["config", "toolConfig"]);
const UNSENT_KEYS = new Set(["abortSignal", "cache_control"]);

const isInstruction = (item: unknown): item is Record<string, unknown> =>
  isRecord(item) && (item.role === "system" || item.role === "developer");

/** A payload's layout, or `undefined` when it has no list of messages. */
export function payloadLayout(payload: unknown): Layout | undefined {
  if (!isRecord(payload)) return undefined;
  const listKey = LIST_KEYS.find((key) => Array.isArray(payload[key]));
  if (!listKey) return undefined;
  const items = payload[listKey] as unknown[];
  const system: unknown[] = [];
  const parameters: [string, unknown][] = [];
  let tools: unknown[] = [];

  function sort(fields: Record<string, unknown>, group: string): void {
    for (const [key, value] of Object.entries(fields)) {
      if (key === listKey || value === undefined || UNSENT_KEYS.has(key)) continue;
      if (SYSTEM_KEYS.has(key)) system.push(value);
      else if (key === "tools" && Array.isArray(value)) tools = value;
      else if (!group && GROUP_KEYS.has(key) && isRecord(value)) sort(value, `${key}.`);
      else parameters.push([group + key, value]);
    }
  }

  sort(payload, "");
  let start = 0;
  for (let item = items[0]; isInstruction(item); item = items[++start]) {
    // OpenAI's newer models get their tools as the first item.
    if (Array.isArray(item.tools)) tools = tools.length ? [...tools, ...item.tools] : item.tools;
    else system.push(item);
  }
  return { system, tools, items, start, parameters: Object.fromEntries(parameters) };
}
