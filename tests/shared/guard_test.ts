import assert from "node:assert/strict";
import { guard } from "../../features/_shared/guard.ts";

Deno.test("a guarded handler gives no result, and logs in place of failing", async () => {
  const logged: string[] = [];
  const run = (action: () => unknown) => guard((line) => void logged.push(line), action)();
  const results = [
    run(() => "result"),
    await run(() => Promise.resolve("result")),
    run(() => assert.fail("thrown")),
    await run(() => Promise.reject("rejected")),
  ];
  assert.deepEqual(results, [undefined, undefined, undefined, undefined]);
  assert.deepEqual(logged.map((line) => line.match(/thrown|rejected/)?.[0]), ["thrown", "rejected"]);
});
