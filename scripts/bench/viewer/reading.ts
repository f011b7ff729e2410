import type { Browser, Page } from "playwright-core";
import { messageText } from "../../../features/sessions/message_text.ts";
import { readTrace } from "../../../features/trace/mod.ts";
import {
  type BenchRow,
  budgetRow,
  interleavedMedians,
  median,
  type StandardSession,
  startView,
} from "../../support/mod.ts";
import { freshPage, seenAt, timeToOpen, transferred, watchFor } from "./page_probe.ts";

const SAMPLED_CALLS = 20;
// From seeing the list to the first click in it.
const REACTION_MS = 300;

function opener(browser: Browser, { home, sessionFile }: StandardSession): () => Promise<Record<string, number>> {
  const { session, calls } = readTrace(sessionFile);
  const lastWords = messageText(session.entry(calls.at(-1)!.entryId)!.message!).split(":")[0];
  return async () => {
    await using view = await startView(home, [sessionFile]);
    await using page = await freshPage(browser);
    const ms = await timeToOpen(page, view.url, [".entry .markdown", lastWords]);
    await page.locator(".session-totals", { hasText: "calls" }).waitFor();
    const wholeMs = await page.evaluate(() => performance.now());
    await page.locator(".entry-placeholder").first().waitFor({ state: "detached" });
    return { ms, wholeMs, bytes: await transferred(page) };
  };
}

/** Opening a session, with a server that has never read it and a browser that has never seen the page. */
export async function opening(
  browser: Browser,
  sessions: Record<"long" | "short", StandardSession>,
  targets: { time: number; bytes: number },
): Promise<BenchRow[]> {
  const { long, short } = await interleavedMedians(7, {
    long: opener(browser, sessions.long),
    short: opener(browser, sessions.short),
  });
  const against = "5 calls";
  return [
    { name: "open: latest messages", unit: "ms", ours: long.ms, baseline: short.ms, against, target: targets.time },
    { name: "open: whole tree and calls", unit: "ms", ours: long.wholeMs, baseline: short.wholeMs, against },
    budgetRow("open: transfer", long.bytes, targets.bytes, "bytes"),
  ];
}

async function timeToDetail(page: Page, number: number, tab: string): Promise<number> {
  const content = tab === "output" ? ".value" : ".document";
  await watchFor(page, [
    `[aria-label="Call ${number}"]:has(.tabs [href$="${tab}"][aria-current=page]) ${content}:not([aria-busy=true])`,
    "",
  ]);
  const start = await page.evaluate((place) => {
    location.hash = location.hash.replace(/calls.*/, place);
    return Date.now();
  }, `calls/${number}/${tab}`);
  return await seenAt(page) - start;
}

/** The detail of calls that lie all over the session, none of which was asked for before. */
export async function callDetail(browser: Browser, { home, sessionFile }: StandardSession): Promise<BenchRow[]> {
  const count = readTrace(sessionFile).calls.length;
  const rows: BenchRow[] = [];
  for (const tab of ["context", "payload", "output"]) {
    const { times } = await interleavedMedians(3, {
      async times() {
        await using view = await startView(home, [sessionFile]);
        await using page = await freshPage(browser);
        await page.goto(`${view.url}/calls`);
        await page.locator("a.call-row").first().waitFor();
        await page.waitForTimeout(REACTION_MS);
        const times: Record<number, number> = {};
        for (let sample = 0; sample < SAMPLED_CALLS; sample++) {
          // The last call first, which has the longest history; then leaps back and forth.
          const number = count - Math.floor(count * (sample * 0.618 % 1));
          times[number] = await timeToDetail(page, number, tab);
        }
        return times;
      },
    });
    rows.push(
      budgetRow(`call's ${tab}: median`, median(Object.values(times)), 100),
      budgetRow(`call's ${tab}: slowest of ${SAMPLED_CALLS} calls`, Math.max(...Object.values(times)), 100),
    );
  }
  return rows;
}
