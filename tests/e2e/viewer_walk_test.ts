import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import * as fc from "fast-check";
import { browserTest } from "../_support/mod.ts";
import { assistant, conversation, entryLines, EVERY_TYPE, user } from "../viewer/sample_session.ts";
import { showSession, waitInView } from "./viewer_support.ts";

const KEYS = "t c o f j k g G n p b T O [ ] Enter Escape Tab ArrowDown ArrowUp End Home".split(" ");

browserTest("no run of keys, clicks, Back and new entries breaks the page", async (page) => {
  const entries = [...EVERY_TYPE, ...conversation(40)];
  await using shown = await showSession(page, entries);
  await waitInView(page, "Answer 39");
  let count = entries.length;
  const actions = [
    (pick: number) => page.keyboard.press(KEYS[pick % KEYS.length]),
    (pick: number) =>
      page.evaluate((pick) => {
        const controls = document.querySelectorAll<HTMLElement>(".pane:not([inert]) :is(a[href^='#'], button)");
        controls[pick % controls.length]?.click();
      }, pick),
    (pick: number) =>
      page.evaluate((by) => document.querySelector(".pane:not([inert]) .list")?.scrollBy(0, by), 500 - pick),
    () => page.evaluate(() => navigation.canGoBack && history.back()),
    (pick: number) =>
      appendFileSync(shown.file, entryLines([{ ...assistant("More"), parentId: `e${pick % count}` }], count++)),
  ];
  const steps = fc.tuple(fc.constantFrom(0, 0, 0, 1, 1, 1, 2, 3, 4), fc.nat(1000));
  for (const [action, pick] of await fc.sample(steps, { seed: 11, numRuns: 250 })) {
    await actions[action](pick);
    assert.equal(await page.getByText("Cannot show this").count(), 0, page.url());
  }
  appendFileSync(shown.file, entryLines([user("Still working")], count));
  await page.goto(shown.view.url);
  await waitInView(page, "Still working");
});
