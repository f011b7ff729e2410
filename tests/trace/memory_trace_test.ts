import assert from "node:assert/strict";
import { createMasker } from "../../features/trace/store/mask.ts";
import { openTraceStore } from "../../features/trace/store/trace_store.ts";
import { createTempFolder, sampleText } from "../_support/mod.ts";
import { readText } from "./written_trace.ts";

Deno.test("a trace that cannot be written holds its latest calls in bounded memory, with one warning", () => {
  using folder = createTempFolder();
  const faults: string[] = [];
  const store = openTraceStore({
    path: `${folder.write("a-file", "")}/s1.jsonl`,
    session: { sessionId: "s1" },
    writerId: "w",
    masker: createMasker(),
    log: assert.fail,
    onDiskFault: (cause) => faults.push(cause),
    onWrite() {},
  });
  const megabyte = sampleText(1, 1_000_000);
  const payload = (number: number) => ({ tools: ["never changes"], messages: [`${number} ${megabyte}`] });
  for (let number = 1; number <= 80; number++) {
    store.write((writer) => {
      writer.call({ id: `w-${number}`, kind: "agent", source: "captured", startedAt: number });
      writer.request(`w-${number}`, "agent", { payload: payload(number) });
    });
    assert.ok(store.heldInMemory().reduce((sum, { lines }) => sum + lines.length, 0) < 40_000_000);
  }
  const trace = readText(store.heldInMemory().map(({ lines }) => lines).join(""));
  store.close();
  assert.deepEqual([faults.length, trace.calls.at(-1)!.id], [1, "w-80"]);
  assert.ok(trace.calls.length >= 16);
  for (const { number, startedAt } of trace.calls) assert.deepEqual(trace.payload(number), payload(startedAt));
});
