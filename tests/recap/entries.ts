import type { SessionEntry } from "../../features/sessions/types.ts";

type Draft = { type: string } & Record<string, unknown>;

export const user = (content: unknown): Draft => ({ type: "message", message: { role: "user", content } });
const answer = (content: unknown[], provider = "scripted", model = "scripted-model"): Draft => ({
  type: "message",
  message: { role: "assistant", content, provider, model },
});
export const assistant = (text: string, provider?: string, model?: string) =>
  answer([{ type: "text", text }], provider, model);
export const tool = (name: string, path: string) => answer([{ type: "toolCall", id: "t", name, arguments: { path } }]);
export const result = (text: string): Draft => ({
  type: "message",
  message: { role: "toolResult", content: [{ type: "text", text }] },
});
export const recap = (synopsis: unknown, lastSummarizedLeafId?: string): Draft => ({
  type: "custom",
  customType: "session-synopsis-state",
  data: { schemaVersion: 1, synopsis, lastSummarizedLeafId, updatedAt: 1778165000000 },
});

/** Entries in a chain, with the ids `e0`, `e1` and so on. A string is a user's message. */
export function branchOf(...drafts: (Draft | string)[]): SessionEntry[] {
  return drafts.map((draft, index) => ({
    id: `e${index}`,
    parentId: index === 0 ? null : `e${index - 1}`,
    ...(typeof draft === "string" ? user(draft) : draft),
  }));
}

/** The text of a session file. */
export function sessionText(entries: SessionEntry[]): string {
  return [{ type: "session", version: 3, id: "demo" }, ...entries].map((line) => `${JSON.stringify(line)}\n`).join("");
}
