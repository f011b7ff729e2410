import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { browserTest, createHome, type Home, startCli, waitFor } from "../_support/mod.ts";
import { sessionText } from "../sessions/session_fixture.ts";
import { CLOCK, planted, startSession } from "./explain_support.ts";

const MARKUP = "<img src=x onerror=document.title=1>";

const chart = (page: Page, name: string) => page.getByRole("slider", { name });
const reading = async (page: Page, name: string) => (await chart(page, name).getAttribute("aria-valuetext"))!;
const goTo = (page: Page, path: string) => page.evaluate((path) => void (location.hash = path), path);

async function assertFits(page: Page): Promise<void> {
  const overflow = await page.locator(".explain").evaluateAll((all) =>
    all.map((each) => each.scrollWidth - each.clientWidth)
  );
  assert.deepEqual(new Set(overflow), new Set([0]));
}

async function serve(home: Home, file: string): Promise<string> {
  const { output } = startCli(home, ["view", file, "--port", "0", "--no-open"]);
  return (await waitFor(() => /http:\S+/.exec(output.stdout)))[0];
}

/** Asks the four questions of the session below: calls 1 to 4, a compaction, and the `last` call. */
async function askEverything(page: Page, base: string, last: number): Promise<void> {
  await goTo(page, `${base}/calls/3/changes`);
  const card = page.locator("details.explain-cache");
  await card.getByText("Cache miss: system prompt changed").waitFor();
  assert.match(await card.innerText(), /Provider reported[^]*Request[^]*Likely cause[^]*It changed 4 times/);
  assert.deepEqual(await card.locator("del, ins").allInnerTexts(), ["11", "12"]);
  assert.equal(await page.locator(".explain-badge:visible").count(), 4);
  await page.getByText("2 messages added, 1 prompt section changed").waitFor();
  const changes = page.locator(".explain-changes");
  assert.deepEqual(await changes.locator("del, ins").allInnerTexts(), ["11", "12"]);
  await changes.getByRole("button", { name: /more characters/ }).press("Enter");
  await changes.getByRole("button", { name: /more characters/ }).waitFor({ state: "detached" });
  await assertFits(page);
  await page.getByLabel("since call").fill("1");
  await page.getByLabel("since call").press("Enter");
  await page.getByText("4 messages added, 1 prompt section changed").waitFor();
  await page.getByLabel("since call").fill("99");
  await page.getByLabel("since call").press("Enter");
  await changes.getByText(/99/).waitFor();
  await page.getByLabel("since call").blur();

  await page.keyboard.press("f");
  const box = page.getByRole("searchbox", { name: /Phrase/ });
  await box.and(page.locator(":focus")).waitFor();
  await page.keyboard.type("红色的风筝 <IMG");
  await page.locator("mark", { hasText: "红色的风筝 <img" }).first().waitFor();
  await page.getByText(`From call ${last} on, the model does not see it.`).waitFor();
  assert.match(await page.locator(".explain-events").innerText(), /Call 2 entered[^]*gone after a compaction/);
  assert.ok((await page.locator(".explain-events").innerText()).includes(MARKUP));
  await page.keyboard.press("Tab");
  assert.equal(await reading(page, "held the phrase"), `Call ${last}: not sent`);
  for (const key of ["Home", "ArrowRight"]) await page.keyboard.press(key);
  assert.equal(await reading(page, "held the phrase"), "Call 2: sent");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: /^Call 2/ }).waitFor();
  await page.goBack();
  await box.fill("blue heron");
  await page.getByText("The model still sees it, in a summary.").waitFor();
  await box.fill("x".repeat(1001));
  await page.getByText("the limit is 1000").waitFor();
  await box.blur();

  await page.keyboard.press("o");
  await page.getByText("Keeps changing: the system prompt").waitFor();
  assert.match(
    await reading(page, "Context size"),
    /of the 200,000-token window · first after a compaction · cache miss/,
  );
  const marks = chart(page, "Context size").locator(".explain-mark");
  assert.deepEqual([await marks.and(page.locator(".miss")).count(), await marks.count()], [4, 5]);
  await page.getByLabel("Scale to the window").check();
  await page.locator(".explain-window").waitFor();
  assert.match(await reading(page, "Timeline"), /model wait/);
  await assertFits(page);
  await chart(page, "Context size").click({ position: { x: 5, y: 100 } });
  await page.getByRole("heading", { name: /^Call 1/ }).waitFor();
  assert.equal(await page.locator("img[src=x]").count(), 0);
}

browserTest("the page follows a live session and answers all four questions, and so does its export", async (page) => {
  await using session = await startSession({ api: "anthropic-messages", laterExtensions: [planted(CLOCK)] });
  await session.say("One");
  const base = `#/s/${(await session.pi.state()).sessionId}`;
  await page.goto(await serve(session.home, await session.file()));
  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByText("no verdict").waitFor();
  await session.say(`红色的风筝 ${MARKUP}`, "Three", "Four");
  await page.getByText(/^3 misses/).waitFor();
  await session.pi.send({ type: "compact" });
  await session.say("Five");
  await page.getByText(/^4 misses/).waitFor();
  const { trace, cli } = await session.finish();
  await askEverything(page, base, trace.calls.length);

  await cli("export", "-o", "page.html");
  await page.setViewportSize({ width: 800, height: 900 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(pathToFileURL(join(session.home.project, "page.html")).href);
  await askEverything(page, base, trace.calls.length);
});

browserTest("one miss and one sighting among 10,000 reconstructed calls can be seen and reached", async (page) => {
  await using home = await createHome();
  const ODD = 7001;
  const messages = Array.from({ length: 10_000 }, (_, index) => {
    const [isOdd, size] = [index + 1 === ODD, 2000 + 10 * index];
    const cost = { input: isOdd ? 1 : 0.01, output: 0, cacheRead: 0, cacheWrite: 0, total: isOdd ? 1 : 0.01 };
    const usage = { input: isOdd ? size : 10, output: 5, cacheRead: isOdd ? 0 : size - 10, cacheWrite: 0, cost };
    return [
      { role: "user", content: isOdd ? "A red kite" : `Prompt ${index}` },
      { role: "assistant", provider: "p", model: "m", content: [{ type: "text", text: "Done." }], usage },
    ];
  }).flat();
  const entries = messages.map((message) => ({ type: "message", message }));
  const file = home.write("long.jsonl", sessionText(entries, { id: "long", cwd: home.project }));
  await page.goto(await serve(home, file));
  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByText(/Reconstructed calls come from the session file alone/).waitFor();
  assert.ok(await page.locator(".explain-page *").count() < 500);
  for (const name of ["Cost per call", "Context size"]) {
    const { width } = (await chart(page, name).boundingBox())!;
    await chart(page, name).click({ position: { x: width * ODD / 10_000, y: 50 } });
    await page.getByText("Cache miss: cause unknown").waitFor();
    await page.goBack();
  }
  await goTo(page, "#/s/long/find?q=RED+kite");
  await page.getByText("Sent in 3,000 of 10,000 calls.").waitFor();
  assert.equal(await reading(page, "held the phrase"), `Call ${ODD}: sent`);
});
