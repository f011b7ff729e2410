import type { Browser, Page } from "playwright-core";

/** A page with an empty cache. Disposing of it closes it. */
export async function freshPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  // Chromium is still starting processes for the new profile, which a user's browser did long ago.
  await page.waitForTimeout(500);
  return page;
}

/** What to wait for: an element that holds a text. */
export type Sight = [selector: string, text: string];

// Runs in the page.
function noteSight([selector, text]: Sight): void {
  const isShown = (element: Element): boolean => {
    if (!element.textContent.includes(text)) return false;
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  const seenAt = new Promise((resolve) =>
    requestAnimationFrame(function look(): void {
      if (![...document.querySelectorAll(selector)].some(isShown)) requestAnimationFrame(look);
      else setTimeout(() => resolve(Date.now()));
    })
  );
  Object.assign(globalThis, { seenAt });
}

/** Starts watching for the end of the first frame that shows the sight. */
export const watchFor = (page: Page, sight: Sight): Promise<void> => page.evaluate(noteSight, sight);

/** When the sight came, in epoch milliseconds. */
export const seenAt = (page: Page): Promise<number> => page.evaluate("seenAt");

/** The milliseconds from asking for an address until the sight is on screen. */
export async function timeToOpen(page: Page, url: string, sight: Sight): Promise<number> {
  await page.addInitScript(noteSight, sight);
  await page.goto(url, { waitUntil: "commit" });
  return await seenAt(page) - await page.evaluate(() => performance.timeOrigin);
}

/** The bytes that the page has received, headers included. */
export const transferred = (page: Page): Promise<number> =>
  page.evaluate(() =>
    performance.getEntries().reduce((sum, entry) => sum + ((entry as PerformanceResourceTiming).transferSize ?? 0), 0)
  );
