import assert from "node:assert/strict";
import { createPacer } from "../../features/_shared/pacer.ts";

Deno.test("paced work lets a timer run, and ends when that cancels it", async () => {
  const stop = new AbortController();
  const pace = createPacer(stop.signal);
  setTimeout(() => stop.abort());
  await assert.rejects(async () => {
    for (const deadline = Date.now() + 10_000; Date.now() < deadline;) await pace();
  }, { name: "AbortError" });
});
