import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { findPhrase } from "../../features/trace/mod.ts";
import { browserTest } from "../_support/mod.ts";
import { life, startSession } from "./explain_support.ts";

const TOKEN = `ghp_${"a1B2c3".repeat(6)}`;
const CANNOT_TELL = /Cannot tell: it looks like a secret, which the trace masks, and 2 of 3 calls sent a masked secret/;

browserTest("find never denies that a masked secret was sent", async (page) => {
  await using session = await startSession();
  await session.say("Hello", `Push with ${TOKEN} please`, "Thanks");
  const { sessionId } = await session.pi.state();
  const { trace, cli } = await session.finish();

  const { presentIn, unknownIn, maskedIn, looksSecret } = findPhrase(trace, TOKEN);
  assert.deepEqual([presentIn, unknownIn, maskedIn, looksSecret], [[], [2, 3], [2, 3], true]);
  assert.match(await cli("find", TOKEN), CANNOT_TELL);
  assert.match(await cli("find", `with ${TOKEN} please`), /Not known for +calls 2–3/);
  // Half a token has no shape.
  assert.match(await cli("find", TOKEN.slice(0, 12)), /If it is a secret, it may have been sent: 2 of 3 calls/);
  assert.match(await cli("find", "push", "with"), /^"push with": Sent in 2 of 3 calls. The model still sees it/);

  await cli("export", "-o", "page.html");
  await page.goto(`${pathToFileURL(join(session.home.project, "page.html"))}#/s/${sessionId}/find?q=${TOKEN}`);
  await page.getByText(CANNOT_TELL).waitFor();
  assert.equal(await page.getByRole("slider").getAttribute("aria-valuetext"), "Call 3: not known");
});

Deno.test("a secret that an untraced call shows is not said to leave when tracing masks it", async () => {
  await using session = await startSession();
  await session.say("/trace-view off", `Push with ${TOKEN}`, "/trace-view on", "Two", "Three");
  const { trace, cli } = await session.finish();
  for (const phrase of [TOKEN, TOKEN.slice(0, 12)]) {
    assert.deepEqual(life(trace, phrase), ["1 entered"]);
    assert.match(await cli("find", phrase), /Sent in 1 of 3 calls. Whether the model still sees it is not known/);
  }
  assert.match(await cli("find", "nowhere"), /masks secrets in calls 2–3/);
});

Deno.test("without a masked secret, find is sure that a token was not sent", async () => {
  await using session = await startSession();
  await session.say("Hello");
  const { cli } = await session.finish();
  assert.match(await cli("find", TOKEN), /No call sent it[^]*headers/);
});
