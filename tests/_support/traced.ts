import assert from "node:assert/strict";
import { join } from "node:path";
import { readTrace } from "../../features/trace/mod.ts";
import type { Home, Pi } from "./mod.ts";

/** The session that Pi has open, its trace file, and what the library reads from both now. */
export async function traced(home: Home, pi: Pi) {
  const { sessionId, sessionFile } = await pi.state();
  const file = join(home.project, ".pi-traces", `${sessionId}.jsonl`);
  return { id: sessionId, sessionFile: sessionFile!, file, read: () => readTrace(sessionFile!) };
}

/** Checks that the session's calls are exactly these requests, byte for byte. */
export function assertSent(trace: ReturnType<typeof readTrace>, requests: readonly { body: string }[]) {
  assert.equal(trace.calls.length, requests.length);
  for (const { number, source } of trace.calls) {
    assert.equal(source, "captured");
    // Anthropic's client moves `betas` to a header.
    const sent = JSON.stringify({ ...trace.payload(number) as object, betas: undefined });
    assert.equal(sent, requests[number - 1].body, `call ${number}`);
  }
}

/** An extension whose `/tree-to` goes back to the first answer, with a summary, and whose `/again` reloads. */
export const NAVIGATION = `export default (pi) => {
  pi.registerCommand("tree-to", { handler: async (_, ctx) => {
    const answer = ctx.sessionManager.getEntries().find((entry) => entry.message?.stopReason === "stop");
    await ctx.navigateTree(answer.id, { summarize: true, customInstructions: "Name the dead end" });
  } });
  pi.registerCommand("again", { handler: (_, ctx) => ctx.reload() });
};`;
