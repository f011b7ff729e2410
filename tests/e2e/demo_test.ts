import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import { LOST_RULE, RECAP, SESSION_NAME } from "../../scripts/demo/story.ts";
import { readSession } from "../../features/sessions/mod.ts";
import { startDemo } from "../../scripts/demo/start_demo.ts";
import {
  browserTest,
  createHome,
  ROOT,
  runOrThrow,
  startProcess,
  startTerminal,
  terminalTest,
  waitFor,
} from "../_support/mod.ts";

const DEMO = ["deno", "task", "--quiet", "--config", join(ROOT, "deno.json"), "demo"];

Deno.test("the demo's tools really run, and only its new test fails, once", async () => {
  await using demo = await startDemo();
  await demo.play();
  const { entries } = readSession((await demo.pi.state()).sessionFile!);
  const errors = entries.filter(({ message }) => message?.role === "toolResult" && message.isError);
  assert.equal(errors.length, 1);
  assert.match(JSON.stringify(errors[0]), /hands out the remainder/);
  for (const type of ["label", "branch_summary", "compaction"]) {
    assert.ok(entries.some((each) => each.type === type), type);
  }
  assert.match(await runOrThrow(["node", "--test"], { cwd: demo.home.project }), /pass 4/);
});

browserTest("the demo serves its session, its suggestions work, and it cleans up", async (page) => {
  const demo = startProcess([...DEMO, "--fast"]);
  await using ending = new AsyncDisposableStack();
  ending.defer(async () => void await demo.kill("SIGTERM"));
  await waitFor(() => demo.output.stdout.includes("Press Ctrl+C"), () => JSON.stringify(demo.output), 120_000);
  const { stdout } = demo.output;
  assert.match(stdout, /The model is scripted/);
  assert.ok(stdout.includes(RECAP));

  await page.goto(/http:\S+/.exec(stdout)![0]);
  await page.getByText(SESSION_NAME).first().waitFor();
  const answers = [
    "gone after a compaction",
    "Cache miss: system prompt",
    "1 prompt section changed",
    "Context per call",
  ];
  for (const [index, link] of stdout.match(/(?<=^ {2})http:\S+/gm)!.entries()) {
    await page.goto(link);
    await page.getByText(answers[index]).waitFor();
  }

  const commands = stdout.match(/node \S+pi-logbook\.mjs .*/g)!;
  const [find, cache, diff, stats] = await Promise.all(commands.map((line) => runOrThrow(["sh", "-c", line])));
  assert.ok(find.includes(LOST_RULE), find);
  assert.match(find, /compaction/i);
  assert.match(cache, /Keeps changing: the system prompt/);
  assert.match(diff, /The current time is/);
  assert.match(stats, /bash/);

  await demo.kill("SIGTERM");
  assert.ok(!existsSync(dirname(commands[0].split(" ")[1])));
});

terminalTest("Ctrl+C in the middle of the demo stops it quietly and leaves nothing", async () => {
  await using home = await createHome({ load: "bare" });
  const scratch = dirname(home.write(join(home.path, "tmp", ".keep"), ""));
  const terminal = await startTerminal(home, DEMO, {
    env: { ...process.env, TMPDIR: scratch } as Record<string, string>,
  });
  await terminal.waitForText("Open it now");
  const homes = () => globSync("*/fairshare", { cwd: scratch });
  assert.equal(homes().length, 1);
  await terminal.press("C-c");
  assert.doesNotMatch(await terminal.waitForText("[exited with 0]"), /error|cannot/i);
  assert.deepEqual(homes(), []);
});
