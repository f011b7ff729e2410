import assert from "node:assert/strict";
import { browserTest, createHome, startView, waitFor } from "../_support/mod.ts";
import { assistant, message, result, text, toolCall, user } from "../viewer/sample_session.ts";
import { showSession, transcript, writeSession } from "./viewer_support.ts";

browserTest("session text neither runs nor fetches, even without the content policy", async (outer) => {
  const fetched: string[] = [];
  await using bait = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    fetched.push(url);
    return new Response();
  });
  const remote = `http://127.0.0.1:${bait.addr.port}/x`;
  const tag = `"'><img src="${remote}" onerror="ran=1"><script>ran=1</script>`;
  const markdown = [
    tag,
    `<iframe src="${remote}"></iframe><style>@import "${remote}";</style><svg onload="ran=1">`,
    `[a](javascript:ran=1) [b](JaVa&#x09;script:ran=1) <javascript:ran=1> [c](data:text/html,x) [d](/api/download) [e](#/s/x)`,
    `![remote](${remote}) ![x](javascript:ran=1) [fine](${remote} "t\\" onclick=\\"ran=1")`,
    `\`\`\`${tag}\n${tag}\n\`\`\``,
    `\`\`\`html\n${tag}\n\`\`\``,
  ].join("\n\n");
  const images = [{ type: "image", mimeType: `image/png${tag}`, data: tag }, {
    type: "image",
    mimeType: "image/svg+xml",
    data: "PHN2Zy8+",
  }];
  await using home = await createHome();
  writeSession(home, "hostile", [
    message({
      role: "system",
      content: markdown,
      sections: { [tag]: markdown },
      toolsAdded: [{ name: tag, description: markdown }],
    }),
    user([text(markdown), ...images]),
    assistant([{ type: "thinking", thinking: markdown }, text(markdown), toolCall("t", tag, { [tag]: tag })], {
      model: tag,
      errorMessage: tag,
    }),
    result("t", tag, markdown),
    { type: "label", targetId: "e1", label: tag },
    { type: "custom_message", customType: tag, content: markdown },
    { type: "compaction", summary: markdown, firstKeptEntryId: "e1" },
    { type: tag, id: tag },
    { type: "session_info", name: tag },
  ], tag);
  const { url } = await startView(home, ["hostile"]);
  const page = await outer.context().browser()!.newPage({ bypassCSP: true, viewport: { width: 1400, height: 6000 } });

  const places = {
    [url]: ".tool",
    [`${url}/calls/1/context`]: ".part",
    [`${url}/calls/1/output`]: ".value",
    [`${url}/calls/2/summary`]: ".part",
    [`${url}/overview`]: ".pane-overview table",
    [url.split("#")[0]]: ".home-row",
  };
  for (const [address, ready] of Object.entries(places)) {
    await page.goto(address);
    await page.locator(`${ready}:visible`).first().waitFor();
    await waitFor(() =>
      page.evaluate(() => {
        const closed = document.querySelectorAll<HTMLElement>(".pane:not([inert]) .fold-title[aria-expanded=false]");
        for (const fold of closed) fold.click();
        return closed.length === 0 && !document.querySelector(".loading");
      })
    );
    assert.ok((await page.locator("body").innerText()).includes("<script>ran=1</script>"));
    assert.equal(await page.locator("body :is(script, iframe, style, img, [onerror], [onload], [onclick])").count(), 0);
    const links = await page.locator(".markdown a[href]").evaluateAll((all) =>
      all.map((link) => link.getAttribute("href")!)
    );
    assert.deepEqual(links.filter((href) => !href.startsWith(remote)), []);
    assert.equal(await page.evaluate(() => "ran" in globalThis), false);
  }
  assert.deepEqual(fetched, []);
});

browserTest("text that is slow to parse, and fields of the wrong type, leave the page working", async (page) => {
  await page.setViewportSize({ width: 1400, height: 3000 });
  const slow = ["*a ".repeat(6000), "[".repeat(19_000), ">".repeat(19_000), "- ".repeat(9000), "`".repeat(19_000)];
  const wrong = [null, 7, [null, { type: "toolCall" }, { type: "text", text: {} }, { type: "image" }], { a: 1 }];
  const roles = ["user", "assistant", "toolResult", "system", "bashExecution", "custom", "constructor"];
  await using _shown = await showSession(page, [
    ...slow.map((content) => assistant(content)),
    ...roles.flatMap((role) =>
      wrong.map((value) =>
        message({
          role,
          content: value,
          command: value,
          sections: value,
          toolName: value,
          usage: value,
          stopReason: value,
        })
      )
    ),
    user("The end"),
  ]);
  await transcript(page).getByText("The end").waitFor();
  for (let index = 0; index < slow.length; index++) {
    await page.keyboard.press(index === 0 ? "g" : "j");
    await transcript(page).locator(`[data-entry=e${index}] .message`).waitFor();
  }
  assert.equal(await page.getByText("Cannot show this").count(), 0);
});
