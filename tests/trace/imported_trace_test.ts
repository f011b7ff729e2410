import assert from "node:assert/strict";
import { parseTrace } from "../../features/trace/store/parse_trace.ts";
import { sampleText } from "../_support/mod.ts";
import { message, sessionText, START, usage } from "../sessions/session_fixture.ts";
import { foreignCall, foreignLines } from "./foreign_trace.ts";
import { readText, source } from "./written_trace.ts";

const answer = (second: number, fields = {}) =>
  message("assistant", "Hi", {
    model: "m",
    timestamp: START + second * 1000,
    usage: usage(1),
    stopReason: "stop",
    ...fields,
  });
const ENTRIES = [
  message("user", "One"),
  answer(1.5),
  message("user", "Two"),
  answer(3.5, { stopReason: "error", errorMessage: "500" }),
  { type: "compaction", summary: "So far", firstKeptEntryId: "e3", usage: usage(2) },
  message("user", "Three"),
  answer(6.5),
];
const SESSION = sessionText(ENTRIES);
const SENT = [message("user", "One").message];
const FIRST = foreignLines(1.5, [{ type: "trace_header" }, ...foreignCall("a", "e1", SENT, answer(1.5).message)]);
const LAST = foreignLines(6.5, foreignCall("d", "e6", SENT, answer(6.5).message));

Deno.test("pi-trace-viewer's calls are listed with their entries and bodies", () => {
  const context = { reason: "manual", isSplitTurn: false, messagesToSummarize: SENT, turnPrefixMessages: [] };
  const trace = readText(
    FIRST + foreignLines(3.5, foreignCall("b", "e3", SENT, "500")) + foreignLines(4.5, [
      { type: "call_started", callId: "c", kind: "compaction", leafId: "e4" },
      { type: "compaction_context", callId: "c", context },
      { type: "compaction_completed", callId: "c", summary: "So far", sourceEntryId: "e5" },
      { type: "call_started", callId: "session-compaction-e5", kind: "compaction" },
    ]) + foreignLines(8, foreignCall("e", "e7", SENT)),
    SESSION,
  );
  assert.deepEqual(trace.skipped, []);
  assert.deepEqual(
    trace.calls.map((call) => [call.kind, call.source, call.status, call.entryId, call.usage?.cost.total]),
    [
      ["agent", "imported", "ok", "e2", 1],
      ["agent", "imported", "error", "e4", 1],
      ["compaction", "imported", "ok", "e5", 2],
      ["agent", "reconstructed", "ok", "e7", 1],
      ["agent", "imported", "interrupted", undefined, undefined],
    ],
  );
  const { model, startedAt, firstTokenAt, requestCount } = trace.call(1);
  assert.deepEqual([model, firstTokenAt! - startedAt, requestCount], ["m", 4, 1]);
  const { systemPrompt, tools, messages } = trace.context(1)!;
  assert.deepEqual([systemPrompt, tools[0].name, messages.slice(1)], ["Be brief.", "read", SENT]);
  assert.deepEqual([trace.payload(1), trace.output(1)], [{ model: "m", messages: SENT }, answer(1.5).message]);
  assert.deepEqual(trace.attempts(1).map(({ status, headers }) => [status, headers]), [[200, { server: "test" }]]);
  assert.deepEqual(trace.summaryDetails(3), { ...context, summary: "So far", error: undefined });
  assert.deepEqual([trace.payload(3), trace.output(2)!.errorMessage], [undefined, "500"]);
});

Deno.test("a call whose start was swallowed by a torn line is still listed, at its own time", () => {
  const trace = readText(`${FIRST}{"type":"call_started","callId":"x","ki${LAST}`, SESSION);
  const call = trace.calls.find(({ id }) => id === "d")!;
  assert.deepEqual([call.number, call.entryId, call.startedAt, trace.skipped.length], [4, "e7", START + 6500, 1]);
  assert.deepEqual(trace.payload(4), { model: "m", messages: SENT });
});

Deno.test("a large trace is read in pieces, never whole", () => {
  const history = [{ role: "user", content: sampleText(1, 100_000) }];
  const calls = Array.from(
    { length: 60 },
    (_, index) => foreignLines(index, foreignCall(`c${index}`, "e1", history, "500")),
  );
  const file = source(calls.join(""));
  let largestRead = 0;
  const read = (offset: number, length: number) => {
    largestRead = Math.max(largestRead, length);
    return file.read(offset, length);
  };
  const trace = parseTrace({ session: source(sessionText([])), traces: [{ ...file, read }] });
  assert.deepEqual([trace.calls.length, trace.payload(60)], [60, { model: "m", messages: history }]);
  assert.ok(largestRead < file.size() / 10);
});
