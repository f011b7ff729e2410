import process from "node:process";
import type { Browser } from "playwright-core";
import { findProgram } from "./find_program.ts";

/** The path of Chromium, if it is installed. */
export const CHROMIUM: string | undefined = process.env.CHROME_BIN ||
  findProgram("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");
export const CHROMIUM_REMEDY = "needs Chromium: sudo apt-get install chromium, or set CHROME_BIN";

/** Launches headless Chromium. */
export async function launchBrowser(): Promise<Browser> {
  if (!CHROMIUM) throw new Error(`Cannot launch a browser: it ${CHROMIUM_REMEDY}`);
  const { chromium } = await import("playwright-core");
  return await chromium.launch({ executablePath: CHROMIUM });
}
