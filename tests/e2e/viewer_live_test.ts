import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { browserTest, createHome, type Pi, sampleText, startPi, startView, waitFor } from "../_support/mod.ts";
import { NAVIGATION } from "../_support/traced.ts";
import { callList, transcript, tree, waitInView } from "./viewer_support.ts";

const viewerUrl = async (pi: Pi) => /http\S+/.exec(await pi.command("/trace-view"))![0];

function gate(afterWords: number) {
  const { promise: until, resolve: open } = Promise.withResolvers<void>();
  return { hold: { afterWords, until }, open };
}

browserTest("a running Pi, watched from its first prompt to its exit", async (page, t) => {
  await using home = await createHome({
    api: "anthropic-messages",
    laterExtensions: [NAVIGATION],
    settings: { compaction: { keepRecentTokens: 50 } },
  });
  const pi = await startPi(home);
  const url = await viewerUrl(pi);
  const messages = transcript(page);
  const state = page.locator(".session-state");
  const detail = page.locator(".detail");
  await page.goto(url);
  await state.getByText("Live").waitFor();

  await t.step("thinking, text and a tool's output stream in, also after a reload", async () => {
    const { hold, open } = gate(4);
    const command = "echo started; until [ -e go ]; do sleep 0.05; done; echo finished";
    home.provider.queue.push(
      {
        thinking: "Pondering it",
        text: "First words then more",
        hold,
        tools: [{ name: "bash", arguments: { command } }],
      },
      "All done",
    );
    const answered = pi.prompt("Run the job");
    await messages.getByText("First words").waitFor();
    await page.reload();
    await messages.getByText("Pondering it").waitFor();
    assert.equal(await messages.getByText("then more").count(), 0);
    await state.getByText("Running").waitFor();
    await tree(page).getByText("running").waitFor();
    open();
    await messages.locator(".tool", { hasText: "running" }).getByText("started", { exact: true }).waitFor();
    home.write("go", "");
    await answered;
    await messages.locator(".tool .code", { hasText: "finished" }).waitFor();
    await state.getByText("Live").waitFor();
    await page.locator(".transcript-tail .entry").waitFor({ state: "detached" });
    assert.equal(await messages.getByText("First words then more").count(), 1);
    assert.equal(await messages.getByText("All done").count(), 1);
  });

  await t.step(
    "scrolling up stops following, and selected text survives the stream and a lost connection",
    async () => {
      const { hold, open } = gate(120);
      const paragraphs = Array.from({ length: 100 }, (_, index) => `Paragraph ${index}`);
      home.provider.queue.push({ text: paragraphs.join("\n\n"), hold });
      const answered = pi.prompt("Write at length");
      await waitInView(page, "Paragraph 59");
      await messages.hover();
      await page.mouse.wheel(0, -300);
      await page.getByRole("button", { name: "Latest" }).waitFor();
      const read = messages.getByText("Paragraph 40", { exact: true });
      await read.selectText();
      const place = await read.boundingBox();

      await page.route("**/api/**", (route) => route.abort());
      await pi.send({ type: "set_session_name", name: "Watched" });
      await state.getByText("Disconnected").waitFor();
      await page.unrouteAll();
      await state.getByText("Running").waitFor();
      assert.equal(await page.evaluate(() => String(getSelection()).trim()), "Paragraph 40");
      open();
      await answered;
      await state.getByText("Live").waitFor();
      await page.locator(".transcript-tail .entry").waitFor({ state: "detached" });
      const now = (await read.boundingBox())!;
      // The name's entry came in above it.
      assert.ok(Math.abs(now.y - place!.y) < 40, `${place!.y} became ${now.y}`);
      await page.keyboard.press("G");
      await waitInView(page, "Paragraph 99");
    },
  );

  await t.step("a call's detail streams, and then shows the payload that was sent and each attempt", async () => {
    const { hold, open } = gate(1);
    home.provider.queue.push({ status: 529, text: "Overloaded" }, {
      text: "Second try",
      hold,
      headers: { "x-trial": "two" },
    });
    await page.keyboard.press("c");
    const answered = pi.prompt("Once more");
    await callList(page).getByRole("link", { name: /^4 error/ }).waitFor();
    await callList(page).getByRole("link", { name: /^5 running/ }).click();
    await detail.getByRole("link", { name: "Output" }).click();
    await detail.getByText("Second", { exact: true }).waitFor();
    open();
    await answered;
    await detail.locator(".value").getByText("Second try").waitFor();
    await detail.getByRole("link", { name: "Attempts" }).click();
    await detail.getByText("HTTP 200").waitFor();
    await detail.getByText("x-trial").waitFor();
    await detail.getByRole("link", { name: "Provider Payload" }).click();
    await detail.getByRole("button", { name: "Whole JSON" }).click();
    const { betas: _, ...shown } = JSON.parse(await detail.locator(".value pre").innerText());
    assert.deepEqual(shown, home.provider.requests[4].json);
    await page.goBack();
    await detail.getByText("HTTP 200").waitFor();
  });

  await t.step("a compaction shows what it read, kept and wrote", async () => {
    home.write("notes.txt", sampleText(1, 500));
    home.provider.queue.push({ tools: [{ name: "read", arguments: { path: "notes.txt" } }] }, sampleText(2, 500));
    await pi.prompt("Read the notes");
    home.provider.queue.push("History in brief", "The turn in brief");
    await pi.send({ type: "compact", customInstructions: "Mind the job" });
    await page.goto(`${url}/calls/8`);
    const texts = ["manual", "Mind the job", "keep the last 50 tokens", "Cut point", "notes.txt", "History in brief"];
    for (const text of texts) await detail.locator(".summary-lead").getByText(text).first().waitFor();
    assert.deepEqual(await detail.getByRole("link", { name: /^Call \d/ }).count(), 2);
    await detail.getByRole("button", { name: "Last" }).click();
    for (const name of [/^Split-turn prefix/, /^Kept messages/]) await detail.getByRole("button", { name }).waitFor();
    await detail.getByRole("link", { name: "In transcript" }).click();
    await messages.locator("[aria-current=true]").getByText("Compaction").waitFor();
  });

  await t.step("the page follows Pi to another branch", async () => {
    await page.keyboard.press("G");
    home.provider.queue.push("A dead end");
    await pi.prompt("/tree-to");
    await messages.getByText("Branch summary").waitFor();
    await messages.getByText("Write at length").waitFor({ state: "detached" });
    await tree(page).locator(".off-branch", { hasText: "Write at length" }).waitFor();
  });

  await t.step("it outlives /reload, a clone and /new, and says when Pi is gone", async () => {
    await pi.prompt("/again");
    home.provider.queue.push("Still here");
    await pi.prompt("After the reload");
    await messages.getByText("Still here").waitFor();
    await pi.send({ type: "clone" });
    await page.getByRole("link", { name: "Open it" }).click();
    await messages.getByRole("link", { name: "Call 1:" }).click();
    for (const badge of ["inherited", "captured"]) await detail.getByText(badge, { exact: true }).waitFor();
    await pi.send({ type: "new_session" });
    await page.getByRole("link", { name: "Open it" }).click();
    home.provider.queue.push("A fresh start");
    await pi.prompt("Begin again");
    await messages.getByText("A fresh start").waitFor();
    await pi.stop();
    await page.getByText("run /trace-view in Pi").waitFor();
    await messages.getByText("A fresh start").waitFor();
  });
});

browserTest("a session with no file is shown and can be downloaded", async (page) => {
  await using home = await createHome();
  const pi = await startPi(home, { args: ["--no-session"] });
  home.provider.queue.push("Only in memory");
  await pi.prompt("Before the viewer");
  await page.goto(await viewerUrl(pi));
  await transcript(page).getByText("Only in memory").waitFor();
  const href = await page.getByLabel("Download the session as JSONL").evaluate((link: HTMLAnchorElement) => link.href);
  assert.match(await (await fetch(href)).text(), /Before the viewer/);
  await transcript(page).getByRole("link", { name: "Call 1:" }).click();
  await page.locator(".detail").getByText("captured").waitFor();
  assert.equal(existsSync(`${home.project}/.pi-traces`), false);
});

browserTest("another Pi's session updates, in the folder that Pi's settings name", async (page) => {
  await using home = await createHome({ settings: { sessionDir: "~/kept elsewhere" } });
  const [view, pi] = await Promise.all([startView(home), startPi(home)]);
  await page.goto(view.url);
  home.provider.queue.push("From next door");
  await pi.prompt("Hello there");
  assert.match((await pi.state()).sessionFile!, /kept elsewhere/);
  await page.getByRole("link", { name: "Hello there" }).click();
  await transcript(page).getByText("From next door").waitFor();

  home.provider.queue.push({ text: "Never finished", end: "hang" });
  await pi.send({ type: "prompt", message: "And again" });
  await transcript(page).getByText("Answering").waitFor();
  await page.keyboard.press("c");
  await callList(page).getByRole("link", { name: /^2 running/ }).waitFor();
  await pi.kill();
  await callList(page).getByRole("link", { name: /^2 interrupted/ }).waitFor();
  await waitFor(async () => await page.locator(".session-state").count() === 0);
  await page.goto(`${page.url()}/2/output`);
  await page.getByText("No output was recorded").waitFor();
});
