import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Browser } from "playwright-core";
import {
  type BenchRow,
  budgetRow,
  interleavedMedians,
  runStandardSession,
  sampleText,
  startView,
} from "../../support/mod.ts";
import { freshPage, timeToOpen } from "./page_probe.ts";

const SESSIONS = 2000;
const PROJECTS = 40;
const RESULT_LENGTH = 5_000_000;

/** The home page's first rows, from a server that has listed nothing yet. */
export async function homePage(browser: Browser): Promise<BenchRow[]> {
  await using session = await runStandardSession({ calls: 20 });
  const { home, sessionFile, sessionId } = session;
  const text = readFileSync(sessionFile, "utf8");
  for (let copy = 1; copy < SESSIONS; copy++) {
    const project = `project-${copy % PROJECTS}`;
    home.write(
      join(dirname(dirname(sessionFile)), `--${project}--`, `start_copy-${copy}.jsonl`),
      text.replace(sessionId, `copy-${copy}`).replace(home.project, `/${project}`),
    );
  }
  const { ms } = await interleavedMedians(7, {
    async ms() {
      await using view = await startView(home);
      await using page = await freshPage(browser);
      return await timeToOpen(page, view.url, [".home-row", "20 calls"]);
    },
  });
  return [budgetRow("home page of 2,000 sessions: first rows", ms, 500)];
}

/** The longest gap between two frames while a huge result is loaded, shown and scrolled to its end. */
export async function hugeResult(browser: Browser): Promise<BenchRow[]> {
  await using session = await runStandardSession({ calls: 5 });
  const entries = readFileSync(session.sessionFile, "utf8").trim().split("\n").map((line) => JSON.parse(line));
  const { message } = entries.findLast((entry) => entry.message?.role === "toolResult");
  const lines = sampleText(1, RESULT_LENGTH);
  const rows: BenchRow[] = [];
  for (const [shape, text] of [["in lines", lines], ["on one line", lines.replaceAll("\n", " ")]]) {
    message.content = [{ type: "text", text }];
    const file = session.home.write("huge.jsonl", entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
    const { ms } = await interleavedMedians(5, {
      async ms() {
        await using view = await startView(session.home, [file]);
        await using page = await freshPage(browser);
        await page.goto(view.url);
        await page.locator(".tool .fold-title").last().click();
        const showAll = page.getByRole("button", { name: "Show all" });
        await showAll.waitFor();
        return await showAll.evaluate(async (button: HTMLElement) => {
          let longest = 0;
          async function frame(): Promise<void> {
            const start = performance.now();
            await new Promise(requestAnimationFrame);
            longest = Math.max(longest, performance.now() - start);
          }
          button.click();
          while (!document.querySelector(".code.long")) await frame();
          for (let step = 0; step <= 10; step++) {
            const box = document.querySelector(".code.long")!;
            box.scrollTop = box.scrollHeight * step / 10;
            await frame();
          }
          return longest;
        });
      },
    });
    rows.push(budgetRow(`5 MB tool result ${shape}: longest frame`, ms, 200));
  }
  return rows;
}
