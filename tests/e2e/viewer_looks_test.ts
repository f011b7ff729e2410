import assert from "node:assert/strict";
import { browserTest, startView } from "../_support/mod.ts";
import { CLOCK, planted, startSession } from "./explain_support.ts";
import { callList } from "./viewer_support.ts";

browserTest(
  "the page names the session, frames a list only after Tab, and labels a context as Changes does",
  async (page) => {
    await using session = await startSession({ laterExtensions: [planted(CLOCK)] });
    await session.say("/trace-view off", "One", "/trace-view on", "Two");
    const { sessionId } = await session.pi.state();
    await session.finish();
    await page.setViewportSize({ width: 1360, height: 800 });
    await page.goto(`${(await startView(session.home, [sessionId])).url}/calls`);
    await page.getByRole("button", { name: `Copy the session id, ${sessionId}` }).waitFor();

    const source = callList(page).getByText("reconstructed");
    assert.ok(await source.evaluate((cell) => cell.scrollWidth <= cell.clientWidth));
    const frame = () =>
      callList(page).and(page.locator(":focus")).evaluate((list) => getComputedStyle(list).outlineStyle);
    assert.equal(await frame(), "none");
    for (const key of ["Shift+Tab", "Tab"]) await page.keyboard.press(key);
    await page.locator("[data-tabbed-to]").waitFor();
    assert.equal(await frame(), "solid");

    await page.evaluate((id) => void (location.hash = `#/s/${id}/calls/2/context`), sessionId);
    await page.locator(".part b", { hasText: "preamble" }).waitFor();
    await page.getByRole("button", { name: /^Tools/ }).click();
    assert.equal(await page.locator(".part.kind-user .part-index").first().innerText(), "1");
    await page.locator(".part b", { hasText: "preamble" }).click();
    await page.locator(".part").getByText(/You are an? /).nth(1).waitFor();
  },
);
