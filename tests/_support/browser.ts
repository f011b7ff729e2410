import type { Page } from "playwright-core";
import { CHROMIUM, CHROMIUM_REMEDY, launchBrowser } from "../../scripts/support/launch_browser.ts";
import { testNeeding } from "./test_needing.ts";

/** Registers a test that gets a page in real Chromium, and fails on any error that the page leaves uncaught. */
export function browserTest(name: string, fn: (page: Page, t: Deno.TestContext) => Promise<void>): void {
  testNeeding(CHROMIUM, CHROMIUM_REMEDY, name, async (t) => {
    await using browser = await launchBrowser();
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    const errors: Error[] = [];
    context.on("weberror", (event) => errors.push(event.error()));
    await fn(await context.newPage(), t);
    if (errors.length > 0) throw errors[0];
  });
}
