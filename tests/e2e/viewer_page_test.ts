import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";
import { browserTest, createHome, startView, waitFor } from "../_support/mod.ts";
import { assistant, conversation, entryLines, EVERY_TYPE, result, toolCall, user } from "../viewer/sample_session.ts";
import { callList, showSession, transcript, tree, waitInView, writeSession } from "./viewer_support.ts";

browserTest("a session with every entry type", async (page, t) => {
  await page.setViewportSize({ width: 1300, height: 1900 });
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const logged: string[] = [];
  page.on("console", (message) => logged.push(message.text()));
  await using shown = await showSession(page, EVERY_TYPE);
  const messages = transcript(page);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());

  await t.step("the transcript shows each one", async () => {
    const texts = [
      "acme · acme-large",
      "Thinking level",
      "System prompt",
      "Probably a floor.",
      "start here",
      "Floats were tried.",
      "nothing to commit",
      "exit 2",
      "Remember the docs",
      "counter",
      "hides a message",
      "1,020 tokens",
      "from 50.0k tokens",
      "Session name",
      '"unheard of"',
      "Overloaded",
    ];
    for (const text of texts) await messages.getByText(text).first().waitFor();
    await messages.locator("strong", { hasText: "rounding" }).waitFor();
    await messages.locator(".hljs-keyword", { hasText: "const" }).waitFor();
    await messages.locator(".diff .added", { hasText: "Math.round(x)" }).waitFor();
    await messages.locator(".tool.failed", { hasText: "npm test" }).getByText("1 test failed").waitFor();
    await waitFor(() => messages.locator("img").evaluate((image: HTMLImageElement) => image.naturalWidth));
    await messages.getByRole("button", { name: "System prompt" }).click();
    await messages.getByText("<rules>").waitFor();
  });

  await t.step("one key opens all thinking, and closes it again", async () => {
    await page.keyboard.press("T");
    await messages.locator(".thinking-text").waitFor();
    await page.getByLabel("Open all thinking").click();
    await messages.locator(".thinking-text").waitFor({ state: "detached" });
  });

  await t.step("only the side branch is indented, and choosing it shows it", async () => {
    assert.deepEqual(await tree(page).locator("[data-depth='1']").allInnerTexts(), [
      "Try it with floats",
      "Floats drift.",
    ]);
    assert.equal(await messages.getByText("Floats drift.").count(), 0);
    await tree(page).getByText("Try it with floats").click();
    await messages.getByText("Floats drift.").waitFor();
    await page.getByText("This is not the branch that Pi is on").waitFor();
    assert.match(page.url(), /#\/s\/shown\/entry\/side$/);
    await page.reload();
    await messages.getByText("Floats drift.").waitFor();
    await page.goBack();
    await messages.getByText("Overloaded").waitFor();
  });

  await t.step("the tree filters by whole text and by type", async () => {
    const rows = async () => (await tree(page).locator(".tree-text").allInnerTexts()).join("|");
    await page.keyboard.press("/");
    await page.keyboard.type("ZEBRA");
    await waitFor(async () => await rows() === "npm test");
    const more = [{ type: "custom", customType: "zebra" }, { type: "custom", customType: "lion" }];
    appendFileSync(shown.file, entryLines(more, EVERY_TYPE.length));
    await waitFor(async () => await rows() === "npm test|zebra");
    await page.keyboard.press("Escape");
    await page.getByLabel("Entry type").selectOption("Summaries");
    await waitFor(async () => await rows() === "Floats were tried.|Rounding was fixed.");
  });

  await t.step("a message of a call opens as rendered, raw and JSON, with copy", async () => {
    await messages.getByRole("link", { name: "Call 1:" }).click();
    const detail = page.getByRole("region", { name: "Call 1", exact: true });
    await detail.getByText("reconstructed", { exact: true }).waitFor();
    await detail.getByRole("button", { name: /^edit Edits a file/ }).waitFor();
    await detail.getByRole("button", { name: /^preamble/ }).click();
    await detail.locator("strong", { hasText: "careful" }).waitFor();
    await detail.getByRole("button", { name: "Raw" }).click();
    await detail.locator("pre", { hasText: "You are **careful**." }).waitFor();
    await detail.getByRole("button", { name: "JSON", exact: true }).click();
    await detail.getByRole("button", { name: "Copy", exact: true }).click();
    await detail.getByRole("button", { name: "Copied" }).waitFor();
    assert.deepEqual(JSON.parse(await clipboard()), { name: "preamble", text: "You are **careful**." });
    await detail.getByRole("link", { name: "Provider Payload" }).click();
    await detail.getByText("made without tracing").waitFor();
  });

  await t.step("the keyboard reaches calls, tabs, the transcript and the list of keys", async () => {
    const press = async (key: string, address: RegExp) => {
      await page.keyboard.press(key);
      await page.waitForURL(address);
    };
    await callList(page).focus();
    await press("j", /calls\/2\/payload$/);
    await press("]", /calls\/2\/changes$/);
    await press("]", /calls\/2\/output$/);
    await press("ArrowUp", /calls\/1\/output$/);
    await press("Enter", /entry\/act$/);
    await press("p", /entry\/ask$/);
    await press("c", /calls\/1\/output$/);
    await press("ArrowDown", /calls\/2\/output$/);
    await press("Escape", /calls$/);
    await page.getByLabel("Filter calls").fill("bash");
    await waitFor(async () => await callList(page).getByRole("link").count() === 1);
    await page.keyboard.press("Enter");
    await page.keyboard.press("?");
    await page.getByRole("dialog", { name: "Keys" }).getByText("Follow the end").waitFor();
    await page.keyboard.press("Escape");
  });

  await t.step("it downloads as it is on disk", async () => {
    const download = page.waitForEvent("download");
    await page.getByLabel("Download the session as JSONL").click();
    assert.equal(readFileSync(await (await download).path(), "utf8"), readFileSync(shown.file, "utf8"));
  });

  await t.step("every control has a name, and nothing overflows 800 pixels", async () => {
    await page.setViewportSize({ width: 800, height: 700 });
    for (const place of ["", "/calls", "/calls/1/context"]) {
      await page.goto(shown.view.url + place);
      await page.getByRole("region", { name: place ? "Model calls" : "Messages" }).getByRole("link").first().waitFor();
      const faults = await page.locator("main :is(a, button, input, select):visible, header :is(a, button):visible")
        .evaluateAll((controls) =>
          controls.filter((control) =>
            !(control.ariaLabel || control.getAttribute("title") || control.textContent?.trim() ||
              control.querySelector("img")) ||
            control.getBoundingClientRect().right > innerWidth
          ).map((control) => control.outerHTML)
        );
      assert.deepEqual(faults, []);
    }
  });

  await t.step("the page broke no rule of its content policy, which stops an inline script", async () => {
    assert.deepEqual(logged, []);
    await assert.rejects(page.addScriptTag({ content: "ran = 1" }), /Content Security Policy/);
  });

  await t.step("a wrong address says what to do", async () => {
    const cases = [["/calls/99", "There is no call 99"], ["/entry/%E0%A4%A", "This session has no entry"], [
      "x",
      "See all sessions",
    ]];
    for (const [place, text] of cases) {
      await page.goto(shown.view.url + place);
      await page.getByText(text).waitFor();
    }
    await page.goto(shown.view.url.replace(/token=\w+/, "token=old"));
    await page.getByText("Run /trace-view in Pi").waitFor();
  });
});

browserTest("a long session opens at its end, follows it, and leaves a reader who scrolled up alone", async (page) => {
  await using shown = await showSession(page, conversation(3000));
  const append = (at: number, prompt: string) => appendFileSync(shown.file, entryLines([user(prompt)], at));
  await waitInView(page, "Answer 2999");
  assert.ok(await page.locator("[role=listitem]").count() < 120);
  append(6000, "First addition");
  await waitInView(page, "First addition");

  await transcript(page).hover();
  await page.mouse.wheel(0, -3000);
  await page.getByRole("button", { name: "Latest" }).waitFor();
  await waitFor(async () => await page.locator(".entry-placeholder").count() === 0);
  const row = transcript(page).locator(
    `[data-entry=${await transcript(page).locator(".kind-user").nth(6).getAttribute("data-entry")}]`,
  );
  await row.hover();
  await row.getByLabel("Show as JSON").click();
  const place = await row.boundingBox();

  // The update that is already awaited brings the bad line; the next request then fails.
  await page.route("**/api/**", (route) => route.abort());
  appendFileSync(shown.file, "not json\n");
  append(6001, "Second addition");
  await page.getByText("Connection lost").waitFor();
  append(6002, "Third addition");
  await page.unrouteAll();
  await tree(page).getByText("Third addition").waitFor();
  await page.getByText("Connection lost").waitFor({ state: "detached" });
  const notice = (await page.locator(".notice", { hasText: "Skipped 1 unreadable line" }).boundingBox())!;
  assert.deepEqual(await row.boundingBox(), { ...place, y: place!.y + notice.height });

  await page.getByRole("button", { name: "Latest" }).click();
  await waitInView(page, "Third addition");
  await page.goto(`${shown.view.url}/entry/e2000`);
  await waitInView(page, "Question 1000");

  // An update may come between a change of address and the event that tells of it.
  await page.evaluate(() => history.pushState(null, "", location.hash.replace("e2000", "e1000")));
  appendFileSync(shown.file, entryLines([{ type: "session_info", name: "Renamed" }], 6003));
  await page.getByRole("heading", { name: "Renamed" }).waitFor();
  await page.evaluate(() => dispatchEvent(new Event("hashchange")));
  await waitInView(page, "Question 500");
});

browserTest("a long session shows its end first, and the rest arrives without moving the reader", async (page) => {
  const rest = Promise.withResolvers<void>();
  await page.route("**/updates?cursor=*", (route) => rest.promise.then(() => route.continue()));
  await using _shown = await showSession(page, conversation(4000));
  await waitInView(page, "Answer 3999");
  await transcript(page).hover();
  await page.mouse.wheel(0, -150);
  await page.getByRole("button", { name: "Latest" }).waitFor();
  const row = transcript(page).getByText("Answer 3996");
  await waitFor(async () => await page.locator(".entry-placeholder").count() === 0);
  const place = await row.boundingBox();
  rest.resolve();
  await page.getByText("4,000 calls").waitFor();
  await page.getByRole("heading", { name: "Question 0" }).waitFor();
  assert.deepEqual(await row.boundingBox(), place);
});

browserTest("an entry that was jumped to stays in view while the long ones above it load", async (page) => {
  const tall = assistant("A line\n\n".repeat(80));
  const entries = [...conversation(50), tall, tall, user("The target"), ...conversation(50)];
  await using shown = await showSession(page, entries);
  await waitInView(page, "Answer 49");
  await page.goto(`${shown.view.url}/entry/e102`);
  await transcript(page).locator("[data-entry=e101] .markdown").waitFor();
  await waitFor(async () => await page.locator(".entry-placeholder").count() === 0);
  await waitInView(page, "The target");
});

browserTest("a 5 MB tool result is fetched only on request, and then shown to its end", async (page) => {
  const output = `${"a line of output\n".repeat(300_000)}the very end`;
  await using _shown = await showSession(page, [
    user("Go"),
    assistant([toolCall("t", "bash", { command: "yes" })]),
    result("t", "bash", output),
  ]);
  const showAll = transcript(page).getByRole("button", { name: "Show all" });
  await showAll.waitFor();
  const fetched = await page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[]).filter(({ name }) =>
      name.includes("/api/")
    ).reduce((sum, { decodedBodySize }) => sum + decodedBodySize, 0)
  );
  assert.ok(fetched < 100_000);
  await showAll.click();
  await waitFor(() =>
    page.evaluate(() => document.querySelector(".code.long")?.lastChild?.textContent?.endsWith("the very end"))
  );
});

browserTest("the home page lists this project first, filters, loads more and keeps up", async (page) => {
  await using home = await createHome();
  const view = await startView(home);
  await page.goto(view.url);
  await page.getByText("No sessions yet").waitFor();
  for (let index = 0; index < 200; index++) {
    writeSession(home, `other${index}`, [user(`Elsewhere ${index}`)], "/no/such/garden");
  }
  const file = writeSession(home, "mine", [user("Start"), assistant("Done"), {
    type: "session_info",
    name: "My 会话",
  }]);
  const rows = page.getByRole("region", { name: "Sessions" }).getByRole("link");
  await rows.first().filter({ hasText: /My 会话.*project.*1 call.*\$0\.0100/ }).waitFor();
  appendFileSync(file, entryLines([assistant("More")], 3));
  await rows.first().filter({ hasText: "2 calls" }).waitFor();
  await waitFor(async () => {
    await page.keyboard.press("G");
    return await page.locator("[data-index='200'] a").count();
  });
  await page.keyboard.press("/");
  await page.keyboard.type("garden elsewhere 177");
  await waitFor(async () => await rows.count() === 1);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await transcript(page).getByText("Elsewhere 177").waitFor();
  await page.goBack();
  assert.equal(await page.getByRole("searchbox").inputValue(), "garden elsewhere 177");
});
