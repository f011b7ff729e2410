import assert from "node:assert/strict";
import { join } from "node:path";
import { listSessions } from "../../features/sessions/mod.ts";
import { message, sessionText } from "../sessions/session_fixture.ts";
import { browserTest, createHome, type Home, runCli, startCli, startPi, waitFor } from "../_support/mod.ts";

Deno.test("a real session is listed with Pi's own totals, and found wherever Pi's settings put it", async () => {
  await using home = await createHome({
    settings: { sessionDir: "~/会话 files", compaction: { keepRecentTokens: 1 } },
  });
  const pi = await startPi(home);
  home.write("notes.txt", 'Why "提示缓存"\nMISSED \x1b[31mtoday');
  home.provider.queue.push({ tools: [{ name: "read", arguments: { path: "notes.txt" } }] });
  await pi.prompt("Read my notes");
  await pi.prompt("Thanks");
  await pi.send({ type: "compact" });
  await pi.send({ type: "set_session_name", name: "Cache hunt" });
  const stats = await pi.send({ type: "get_session_stats" });
  await pi.stop();

  const [row] = await Array.fromAsync(listSessions({ folders: [join(home.path, "会话 files")] }));
  assert.ok(stats.cost > 0);
  assert.deepEqual([row.name, row.firstPrompt, row.calls, row.cost], [
    "Cache hunt",
    "Read my notes",
    stats.assistantMessages + 1,
    stats.cost,
  ]);
  for (const task of [false, true]) {
    const { stdout } = await runCli(home, ["search", '提示缓存" missed'], { task });
    assert.match(stdout, new RegExp(`^Cache hunt\n${row.id} .*\n  \\w{8}  tool result  Why "提示缓存" MISSED today\n`));
  }
  const [result] = JSON.parse((await runCli(home, ["search", "cache", "HUNT", "--json"])).stdout);
  assert.deepEqual([result.file, result.hits[0].kind], [row.file, "name"]);
  assert.deepEqual(await runCli(home, ["search", "absent", "--json"]), { code: 0, stdout: "[]\n", stderr: "" });
});

async function startViewer(home: Home): Promise<URL> {
  const { output } = startCli(home, ["view", "--port", "0", "--no-open"]);
  await waitFor(() => output.stdout.includes("\n"));
  return new URL(output.stdout.trim());
}

browserTest("the home page finds text in sessions, shows it as text, and leads to the entry", async (page) => {
  await using home = await createHome();
  const filler = Array(200).fill(message("assistant", "Filler."));
  const hits = [1, 2, 3, 4, 5].map((n) => message("assistant", `<img src=x> 限流 Needle number ${n}`));
  home.write(join(home.agent, "sessions/--a--/a.jsonl"), sessionText([message("user", "Start"), ...hits, ...filler]));
  await page.goto((await startViewer(home)).href);
  await page.getByRole("searchbox").pressSequentially("限流 needle");
  const results = page.getByRole("region", { name: "Search results" });
  await page.getByRole("status").getByText("1 session", { exact: true }).waitFor();
  assert.deepEqual(await results.locator("mark").allInnerTexts(), Array(3).fill("限流 Needle"));
  await results.getByRole("button", { name: "Show more" }).click();
  await results.getByRole("link", { name: "<img src=x> 限流 Needle number 5" }).click();
  assert.match(page.url(), /#\/s\/s1\/entry\/e6$/);
  await page.locator(".transcript").getByText("Needle number 5").waitFor();
  await page.goBack();
  await results.waitFor();
  await page.getByRole("searchbox").fill("absent");
  await page.getByText("no session holds this phrase").waitFor();
});

Deno.test("the server streams a search, serves others meanwhile, and survives its cancellation", async () => {
  await using home = await createHome();
  for (let index = 0; index < 310; index++) {
    home.write(
      join(home.agent, `sessions/--a--/${index}.jsonl`),
      sessionText([message("user", "needle")], { id: `s${index}` }),
    );
  }
  const address = await startViewer(home);
  const ask = (route: string) => fetch(new URL(`/api/${route}&${address.searchParams}`, address));
  const reader = (await ask("search?q=needle")).body!.getReader();
  assert.match(new TextDecoder().decode((await reader.read()).value), /^\{"row":/);
  assert.equal((await (await ask("sessions?limit=1")).json()).total, 310);
  await reader.cancel();
  const lines = (await (await ask("search?q=needle")).text()).trim().split("\n");
  assert.deepEqual([lines.length, lines.at(-1)], [301, '{"end":"cut"}']);
  const refusal = await ask("search?q=+");
  assert.deepEqual([refusal.status, await refusal.json()], [400, { error: "Cannot search: the text is empty" }]);
});
