import assert from "node:assert/strict";
import { createHome, type Pi, samplePng, sampleText, startPi } from "../_support/mod.ts";
import { assertSent, traced } from "../_support/traced.ts";

const HELD_BYTES = `import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");
export default (pi) => pi.registerCommand("held", { handler: async (_, ctx) => {
  collect();
  collect();
  const { heapUsed, external } = process.memoryUsage();
  ctx.ui.notify(String(heapUsed + external));
} });`;

/** How much memory Pi gets back when tracing stops. */
async function heldByTracing(pi: Pi) {
  const tracing = Number(await pi.command("/held"));
  await pi.command("/trace-view off");
  const stopped = Number(await pi.command("/held"));
  await pi.command("/trace-view on");
  return tracing - stopped;
}

for (const api of ["openai-completions", "anthropic-messages"] as const) {
  Deno.test(`tracing keeps no copy of a session's images in memory, nor after a resume: ${api}`, async () => {
    await using home = await createHome({ api, script: ({ number }) => sampleText(number, 300) });
    const images = [1, 2, 3, 4, 5, 6].map((seed) => samplePng(seed, 400).toString("base64"));
    const limit = images.join("").length / 4;

    await using first = await startPi(home, { extensions: [HELD_BYTES] });
    for (const data of images) await first.prompt("Look.", [{ type: "image", mimeType: "image/png", data }]);
    // The writer knows the last few texts by heart, whatever they are.
    for (let turn = 0; turn < 10; turn++) await first.prompt(sampleText(100 + turn, 300));
    const { sessionFile, read } = await traced(home, first);
    const held = await heldByTracing(first);
    assert.ok(held < limit, `${held} bytes`);
    await first.stop();

    await using resumed = await startPi(home, { extensions: [HELD_BYTES], args: ["--session", sessionFile] });
    await resumed.prompt("Go on.");
    const heldAfterResume = await heldByTracing(resumed);
    assert.ok(heldAfterResume < limit, `${heldAfterResume} bytes after the resume`);

    assertSent(read(), home.provider.requests);
    assert.ok(images.every((data) => home.provider.requests.at(-1)!.body.includes(data)));
  });
}
