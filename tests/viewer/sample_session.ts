// Session files for the viewer's tests.
import { samplePng } from "../_support/mod.ts";

export type Entry = Record<string, unknown>;

const START = Date.parse("2026-05-04T10:00:00Z");
export const USAGE = {
  input: 100,
  output: 20,
  cacheRead: 900,
  cacheWrite: 0,
  totalTokens: 1020,
  cost: { total: 0.01 },
};
export const IMAGE = { type: "image", mimeType: "image/png", data: samplePng(1).toString("base64") };

export const text = (content: string) => ({ type: "text", text: content });
export const message = (fields: Entry): Entry => ({ type: "message", message: fields });
export const user = (content: unknown) => message({ role: "user", content });
export const toolCall = (id: string, name: string, given: unknown) => ({
  type: "toolCall",
  id,
  name,
  arguments: given,
});
export const result = (toolCallId: string, toolName: string, output: string, more: Entry = {}) =>
  message({ role: "toolResult", toolCallId, toolName, content: [text(output)], isError: false, ...more });
export const assistant = (content: string | Entry[], more: Entry = {}) =>
  message({
    role: "assistant",
    content: typeof content === "string" ? [text(content)] : content,
    provider: "acme",
    model: "acme-large",
    api: "openai-completions",
    usage: USAGE,
    stopReason: "stop",
    ...more,
  });

/** Entries as JSONL. Each gets the id `e<position>` and follows the one before, unless it says otherwise. */
export function entryLines(entries: Entry[], first = 0): string {
  let parentId = first === 0 ? null : `e${first - 1}`;
  return entries.map((entry, index) => {
    const timestamp = new Date(START + (first + index) * 1000).toISOString();
    const line = { id: `e${first + index}`, parentId, timestamp, ...entry };
    parentId = line.id;
    return `${JSON.stringify(line)}\n`;
  }).join("");
}

export function sessionText(id: string, entries: Entry[], cwd = "/no/such/project"): string {
  return `${JSON.stringify({ type: "session", version: 3, id, timestamp: new Date(START), cwd })}\n${
    entryLines(entries)
  }`;
}

export const conversation = (rounds: number): Entry[] =>
  Array.from({ length: rounds }, (_, round) => [user(`Question ${round}`), assistant(`Answer ${round}`)]).flat();

/** Every entry type of Pi 1.11, one that it does not have, and a side branch. */
export const EVERY_TYPE: Entry[] = [
  { type: "model_change", provider: "acme", modelId: "acme-large" },
  { type: "thinking_level_change", thinkingLevel: "high" },
  message({
    role: "system",
    content: "",
    sections: { preamble: "You are **careful**.", rules: "<rules>\nNo guessing\n</rules>" },
    toolsAdded: [{ name: "edit", description: "Edits a file", parameters: { type: "object" } }],
  }),
  { ...user([text("Fix the **rounding** bug"), IMAGE]), id: "ask" },
  {
    ...assistant([
      { type: "thinking", thinking: "Probably a floor." },
      text("Changing it:\n\n```ts\nconst cents = 1;\n```"),
      toolCall("t1", "edit", { path: "src/price.ts", edits: [{ oldText: "Math.floor(x)", newText: "Math.round(x)" }] }),
      toolCall("t2", "bash", { command: "npm test" }),
    ], { stopReason: "toolUse" }),
    id: "act",
  },
  result("t1", "edit", "Replaced", { details: { diff: " 1 // price\n-2 Math.floor(x)\n+2 Math.round(x)" } }),
  { ...result("t2", "bash", "1 test failed: zebra", { isError: true }), id: "fork" },
  { ...user("Try it with floats"), id: "side" },
  { ...assistant("Floats drift."), id: "side-end" },
  { type: "branch_summary", parentId: "fork", fromId: "side-end", summary: "Floats were tried." },
  { type: "label", targetId: "ask", label: "start here" },
  message({ role: "bashExecution", command: "git status", output: "nothing to commit", exitCode: 2 }),
  { type: "custom_message", customType: "todo-list", content: "Remember the docs", display: true },
  { type: "custom", customType: "counter", data: { count: 42 } },
  { type: "context_edit", targetId: "fork", replacement: null },
  { type: "usage", kind: "cache_warm", provider: "acme", model: "acme-large", usage: USAGE },
  { type: "compaction", id: "compact", summary: "Rounding was fixed.", firstKeptEntryId: "act", tokensBefore: 50_000 },
  { type: "session_info", name: "Rounding bug" },
  { type: "hologram", depth: "unheard of" },
  user("Thanks"),
  assistant("Half an answer", { stopReason: "error", errorMessage: "Overloaded" }),
];
