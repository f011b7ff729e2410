import assert from "node:assert/strict";
import { APIS, createHome, runPiPrint, startPi, startPiTui, terminalTest, waitFor } from "../_support/mod.ts";

for (const api of APIS) {
  Deno.test(`bare Pi understands the scripted provider's ${api}`, async () => {
    await using home = await createHome({ load: "bare", api, settings: { retry: { enabled: false } } });
    const pi = await startPi(home);
    const answer = async (prompt: string) => {
      await pi.prompt(prompt);
      const last = (await pi.send({ type: "get_messages" })).messages.at(-1);
      assert.equal(last?.role, "assistant");
      return last;
    };
    const { queue, requests } = home.provider;

    home.write("a.txt", "file text");
    queue.push({ tools: [{ name: "read", arguments: { path: "a.txt" } }] }, {
      thinking: "Let me see",
      text: "All done",
    });
    const done = await answer("Read it");
    assert.deepEqual(done.content.map((b) => b.type === "thinking" ? b.thinking : b.type === "text" && b.text), [
      "Let me see",
      "All done",
    ]);
    assert.match(requests[1].lastMessage, /file text/);
    assert.equal(requests[1].model, "scripted-model");
    assert.ok(done.usage.cacheRead > 5 * (done.usage.input + done.usage.cacheWrite), JSON.stringify(done.usage));

    queue.push({ text: "Cold", cacheMiss: true }, { status: 400, text: "No good" }, { text: "Half a", end: "drop" });
    assert.equal((await answer("Miss")).usage.cacheRead, 0);
    assert.match((await answer("Fail")).errorMessage!, /No good/);
    assert.equal((await answer("Drop")).stopReason, "error");

    queue.push({ text: "one two three", hold: { afterWords: 2, until: new Promise(() => {}) } });
    const held = answer("Hold");
    await waitFor(() => JSON.stringify(pi.events.at(-1)).includes(" two"));
    await pi.send({ type: "abort" });
    assert.equal((await held).stopReason, "aborted");
    await waitFor(() => requests.at(-1)!.aborted);

    queue.push({ text: "Too long", end: "length", usage: { output: 16_384 } });
    assert.equal((await answer("Cut")).stopReason, "length");
  });
}

Deno.test("bare Pi prints the scripted reply", async () => {
  await using home = await createHome({ load: "bare" });
  assert.deepEqual(await runPiPrint(home, "Hello"), { code: 0, stdout: "Reply 1.\n", stderr: "" });
});

terminalTest("bare Pi shows the scripted reply in its TUI", async () => {
  await using home = await createHome({ load: "bare" });
  const terminal = await startPiTui(home);
  await terminal.submit("Hello");
  await terminal.waitForText("Reply 1.");
});
