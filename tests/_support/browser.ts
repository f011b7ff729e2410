import process from "node:process";
import type { Browser, Page } from "playwright-core";
import { findProgram } from "../../scripts/support/find_program.ts";
import { testNeeding } from "./test_needing.ts";

const CHROMIUM = process.env.CHROME_BIN ||
  findProgram("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");
const REMEDY = "needs Chromium: sudo apt-get install chromium, or set CHROME_BIN";

/** Launches headless Chromium. */
export async function launchBrowser(): Promise<Browser> {
  if (!CHROMIUM) throw new Error(`Cannot launch a browser: it ${REMEDY}`);
  const { chromium } = await import("playwright-core");
  return await chromium.launch({ executablePath: CHROMIUM });
}

/** Registers a test that gets a page in real Chromium, and fails on any error that the page leaves uncaught. */
export function browserTest(name: string, fn: (page: Page, t: Deno.TestContext) => Promise<void>): void {
  testNeeding(CHROMIUM, REMEDY, name, async (t) => {
    await using browser = await launchBrowser();
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    const errors: Error[] = [];
    context.on("weberror", (event) => errors.push(event.error()));
    await fn(await context.newPage(), t);
    if (errors.length > 0) throw errors[0];
  });
}
