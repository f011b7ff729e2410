import { join } from "node:path";
import { sampleText } from "../sample_content.ts";
import type { SessionPlace, VaultHome } from "./vault_home.ts";

/** A finished conversation, with the text that a sync must leave as both its name and its title. */
export interface PastConversation extends Required<SessionPlace> {
  text: string;
}

/** Writes conversations of two messages. Every other one lacks its Pi name, and the rest their Claudian title. */
export function writePastConversations(home: VaultHome, count: number): PastConversation[] {
  const timestamp = new Date(0).toISOString();
  return Array.from({ length: count }, (_, index) => {
    const sessionId = `past-${String(index).padStart(4, "0")}`;
    const text = `Conversation ${index} 对话`;
    const isNamed = index % 2 === 1;
    const message = (id: string, parentId: string | null): object => ({
      type: "message",
      id,
      parentId,
      timestamp,
      message: { role: "user", content: sampleText(index, 500), timestamp: 0 },
    });
    const entries = [
      { type: "session", version: 3, id: sessionId, timestamp, cwd: home.project },
      message("m1", null),
      message("m2", "m1"),
      ...isNamed ? [{ type: "session_info", id: "n1", parentId: "m2", timestamp, name: text }] : [],
    ];
    const sessionFile = home.write(
      join(pastSessionFolder(home), `1970-01-01T00-00-00-000Z_${sessionId}.jsonl`),
      entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""),
    );
    home.saveMeta({ sessionId, sessionFile }, isNamed ? "" : text);
    return { sessionId, sessionFile, text };
  });
}

export const pastSessionFolder = (home: VaultHome): string => join(home.agent, "sessions", "past");
