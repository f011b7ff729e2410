import assert from "node:assert/strict";
import { buildSessionContext, migrateSessionEntries, type SessionEntry } from "@earendil-works/pi-coding-agent";
import * as fc from "fast-check";
import { jsonl, message, sessionRows, sessionText, START, usage } from "../sessions/session_fixture.ts";
import { readText, startWriter, writeCall } from "./written_trace.ts";

Deno.test("any session of formats 1 to 3 has one call for each answer and summary, with the context that Pi builds", async () => {
  await fc.assert(
    fc.property(sessionRows(), (rows) => {
      const trace = readText("", jsonl(rows));
      migrateSessionEntries(rows as never);
      const entries = rows.slice(1) as unknown as SessionEntry[];
      const results = entries.filter((entry) =>
        entry.type === "message"
          ? entry.message.role === "assistant"
          : ["compaction", "branch_summary"].includes(entry.type)
      );
      assert.deepEqual(
        trace.calls.map(({ number, kind, source }) => [number, kind, source]),
        results.map(({ type }, index) => [index + 1, type === "message" ? "agent" : type, "reconstructed"]),
      );
      for (const { number, kind } of trace.calls) {
        const { messages } = trace.context(number)!;
        const expected = kind === "agent"
          ? buildSessionContext(entries, results[number - 1].parentId).messages
          : trace.summaryDetails(number)!.messagesToSummarize;
        assert.equal(JSON.stringify(messages), JSON.stringify(expected));
        assert.deepEqual([trace.payload(number), trace.output(number)!.role], [undefined, "assistant"]);
      }
    }),
    { seed: 8, numRuns: 300 },
  );
});

Deno.test("what a session file does not tell is left out, not guessed", () => {
  const trace = readText(
    "",
    `${
      sessionText([
        message("user", "Question"),
        { type: "message", message: { role: "bashExecution", command: "private", excludeFromContext: true } },
        { type: "message", message: { role: "assistant" } },
        message("assistant", "Timed", { timestamp: START + 3500, stopReason: "aborted", usage: usage(1) }),
      ])
    }not JSON\n`,
  );
  assert.deepEqual(
    trace.calls.map((
      { status, endedAt, firstTokenAt, requestCount, usage },
    ) => [status, endedAt, firstTokenAt, requestCount, usage?.input]),
    [["ok", undefined, undefined, undefined, undefined], ["aborted", START + 4000, undefined, undefined, 1]],
  );
  assert.deepEqual(trace.context(1), {
    systemPrompt: "",
    sections: [],
    tools: [],
    messages: [message("user", "Question").message],
  });
  assert.equal(trace.session.skipped.length, 1);
});

Deno.test("whichever calls were traced, each is listed once and in order", async () => {
  await fc.assert(
    fc.property(fc.array(fc.boolean(), { maxLength: 12 }), (isTraced) => {
      const session = sessionText(isTraced.flatMap((_, index) => [
        message("user", `Prompt ${index}`),
        message("assistant", "Answer", { timestamp: START + (2 * index + 1) * 1000 }),
      ]));
      const writer = startWriter();
      const lines = isTraced.map((traced, index) =>
        traced ? writeCall(writer, 2 * index + 1, { payload: index }, { parentEntryId: `e${2 * index + 1}` }) : ""
      );
      const trace = readText(lines.join(""), session);
      assert.deepEqual(
        trace.calls.map((call) => [call.source, call.prompt, call.entryId, trace.payload(call.number)]),
        isTraced.map((
          traced,
          index,
        ) => [
          traced ? "captured" : "reconstructed",
          `Prompt ${index}`,
          `e${2 * index + 2}`,
          traced ? index : undefined,
        ]),
      );
    }),
    { seed: 9 },
  );
});

Deno.test("an earlier session with the same id lends no calls or tool runs, while a renamed one keeps its own", () => {
  const written = (file: string, second: number, parentEntryId: string) => {
    const writer = startWriter(file);
    const lines = writeCall(writer, second, { payload: file }, { id: `w${second}-1`, parentEntryId });
    writer.tool({ toolCallId: `t${second}`, name: file, startedAt: 1, endedAt: 2, isError: false });
    return lines + writer.take();
  };
  const content = [{ type: "toolCall", id: "t2", name: "read" }];
  const session = sessionText([message("user", "Hi"), message("assistant", "", { content, timestamp: START + 2000 })]);
  const trace = readText(written("/deleted.jsonl", 1, "gone") + written("/renamed.jsonl", 2, "e1"), session);
  assert.deepEqual([trace.calls.length, trace.payload(1), trace.toolRuns.map((run) => run.name)], [
    1,
    "/renamed.jsonl",
    ["/renamed.jsonl"],
  ]);
});

Deno.test("a call whose end never reached the trace takes its outcome from the session, and is listed once", () => {
  const answer = message("assistant", "Saved", { timestamp: START + 1200, usage: usage(1) });
  const session = sessionText([message("user", "Hi"), answer]);
  const whole = (second: number) => writeCall(startWriter(), second, { payload: second }, { parentEntryId: "e1" });
  const cut = (second: number) => whole(second).replace(/\{"type":"end".*/, "");
  const trace = readText(cut(1), session);
  assert.deepEqual(trace.calls.map((call) => [call.source, call.status, call.usage?.input]), [["captured", "ok", 1]]);
  assert.deepEqual([trace.payload(1), trace.output(1)], [1, answer.message]);
  // A later try from the same entry made that answer.
  const retried = readText(cut(1) + whole(1.2), session);
  assert.deepEqual(retried.calls.map((call) => [call.status, call.entryId]), [["interrupted", undefined], [
    "ok",
    "e2",
  ]]);
});
