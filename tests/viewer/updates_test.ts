import assert from "node:assert/strict";
import * as fc from "fast-check";
import { awaitUpdate } from "../../features/trace/server/await_update.ts";
import { createLiveActivity } from "../../features/trace/server/live_activity.ts";
import { createSessionRegistry } from "../../features/trace/server/session_registry.ts";
import { assistant, conversation, entryLines, sessionText, user } from "./sample_session.ts";

function memorySession(rounds: number) {
  const sessions = createSessionRegistry({ folders: [] });
  const append = (lines: string) =>
    sessions.take({ type: "memory", sessionId: "m", segment: 0, oldestSegment: 1, lines });
  sessions.take({ type: "session", sessionId: "m", cwd: "/no/such/project" });
  append(sessionText("m", conversation(rounds)));
  const after = (cursor?: string) =>
    awaitUpdate(sessions, { session: "m", current: "m", cursor }, new AbortController().signal);
  return { sessions, append, after };
}

Deno.test("an update waits for news, and then holds only what is new", async () => {
  const { append, after } = memorySession(500);
  const first = await after();
  const second = await after(first.cursor);
  assert.deepEqual([first.nodes.length, second.nodes.length, second.calls!.changed.length], [1000, 0, 500]);
  const waiting = after(second.cursor);
  append(entryLines([user("More"), assistant("Here")], 1000));
  const third = await waiting;
  assert.deepEqual(third.nodes.map(({ text }) => text), ["More", "Here"]);
  assert.deepEqual(third.calls!.changed.map(({ number }) => number), [501]);
  assert.ok(JSON.stringify(third).length < 3000);
});

Deno.test("a long session can first be had by its end alone, unless Pi is on an earlier branch", async () => {
  const { sessions, append, after } = memorySession(4000);
  const glance = () => awaitUpdate(sessions, { session: "m", glance: "1" }, new AbortController().signal);
  const end = await glance();
  const whole = await after(end.cursor);
  assert.deepEqual([end.info.partial, whole.info.partial, whole.reset], [true, undefined, true]);
  assert.ok(end.nodes.length < 1000);
  assert.deepEqual(end.nodes.slice(1), whole.nodes.slice(1 - end.nodes.length));
  assert.deepEqual(end.bodies, whole.bodies);

  append(entryLines([user("x".repeat(300_000))], 8000).trimEnd());
  assert.equal((await glance()).info.partial, undefined);
  append(`\n${entryLines([assistant("Short")], 8001)}`);
  const { nodes, bodies } = await glance();
  assert.deepEqual([nodes.length, bodies], [1, []]);
  sessions.take({ type: "changed", sessionId: "m", leafId: "e1", running: false });
  assert.equal((await glance()).nodes.length, 8002);
});

Deno.test("the leaf follows Pi, and a session in memory is gone once Pi has left it", async () => {
  const { sessions, after } = memorySession(3);
  sessions.take({ type: "changed", sessionId: "m", leafId: "e1", running: true });
  const { leafId, running, live } = (await after()).info;
  assert.deepEqual({ leafId, running, live }, { leafId: "e1", running: true, live: true });
  sessions.take({ type: "left", sessionId: "m" });
  await assert.rejects(after(), /Cannot find session "m"/);
});

Deno.test("a reader gets each streamed piece once, however seldom it reads", () => {
  const step = fc.record({
    callId: fc.constantFrom("a", "b"),
    index: fc.nat(2),
    text: fc.string(),
    reads: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      const activity = createLiveActivity();
      const [sent, read]: Record<string, string>[] = [{}, {}];
      const add = (texts: typeof sent, { callId, index, text }: { callId: string; index: number; text: string }) =>
        texts[callId + index] = (texts[callId + index] ?? "") + text;
      let version = 0;
      steps.forEach(({ reads, ...piece }, at) => {
        activity.take({ type: "output", sessionId: "m", block: "text", ...piece });
        add(sent, piece);
        if (!reads && at < steps.length - 1) return;
        for (const got of activity.since(version).output) add(read, got);
        version = activity.version;
      });
      assert.deepEqual(read, sent);
    }),
    { seed: 5 },
  );
});

Deno.test("activity that nobody reads does not pile up", () => {
  const activity = createLiveActivity();
  for (let call = 0; call < 5000; call++) {
    activity.take({ type: "output", sessionId: "m", callId: `${call}`, index: 0, block: "text", text: "word" });
    activity.take({ type: "tool", sessionId: "m", toolCallId: `${call}`, name: "bash", running: true, output: "line" });
  }
  assert.ok(JSON.stringify(activity.since(0)).length < 10_000);
});
