import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { buildSessionContext, parseSessionEntries, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { readTrace, type Trace } from "../../../features/trace/mod.ts";
import type { Pi } from "../start_pi.ts";
import type { PastConversation } from "./past_conversations.ts";
import type { VaultHome } from "./vault_home.ts";

/** Checks, with Pi's own reader, that resuming an unbranched session leaves out no message. Gives its name and size. */
export function assertResumesWhole(sessionFile: string): { name?: string; messages: number } {
  const [header, ...rest] = parseSessionEntries(readFileSync(sessionFile, "utf8"));
  assert.equal(header?.type, "session", `${sessionFile} has no header`);
  const entries = rest as SessionEntry[];
  const stored = entries.filter((entry) => entry.type === "message");
  const hidden = entries.filter((entry) => entry.type === "context_edit");
  const { messages } = buildSessionContext(entries);
  assert.equal(messages.length, stored.length - hidden.length, `${sessionFile} resumes without some messages`);
  return { name: entries.findLast((entry) => entry.type === "session_info")?.name, messages: messages.length };
}

/** Checks that each conversation has its messages, and its text as both name and title. */
export function assertSynced(home: VaultHome, conversations: readonly PastConversation[]): void {
  for (const conversation of conversations) {
    assert.deepEqual(assertResumesWhole(conversation.sessionFile), { name: conversation.text, messages: 2 });
    assert.equal(home.titleOf(conversation), conversation.text);
  }
}

/** Checks that the session's trace gives back each of these requests byte for byte. Gives the trace. */
export function assertRecorded(sessionFile: string, requests: readonly { number: number; body: string }[]): Trace {
  assert.ok(requests.length > 0, "there is no request to look for");
  const trace = readTrace(sessionFile);
  const recorded = new Set(trace.calls.map(({ number }) => JSON.stringify(trace.payload(number))));
  const missing = requests.filter(({ body }) => !recorded.has(body)).map(({ number }) => number);
  assert.deepEqual(missing, [], `requests ${missing.join(", ")} are not in the trace of ${sessionFile}`);
  return trace;
}

/** Shuts Pi down, and checks that it ends well and that no extension threw or printed. */
export async function assertStopsCleanly(pi: Pi): Promise<void> {
  const { code, stderr } = await pi.stop();
  const errors = pi.events.filter(({ type }) => type === "extension_error");
  assert.deepEqual({ code, stderr, errors }, { code: 0, stderr: "", errors: [] });
}
