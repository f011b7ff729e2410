import assert from "node:assert/strict";
import { createVaultHome, refreshRecap } from "../../scripts/support/vault/mod.ts";
import { readTrace } from "../../features/trace/mod.ts";
import { browserTest, runCli, startPi, startView } from "../_support/mod.ts";

const NOTE = /total includes \$[\d.]+ for calls that were not traced/;

browserTest("recap calls count alike in the list of sessions, in a session and in its clone", async (page) => {
  await using home = await createVaultHome({ features: ["trace", "recap"] });
  const pi = await startPi(home);
  for (const prompt of ["Plan the garden", "Add a pond"]) {
    await pi.prompt(prompt);
    await refreshRecap(pi);
  }
  const parent = await pi.state();
  await pi.send({ type: "clone" });
  await pi.command("/trace-view off");
  await pi.prompt("Add a shed");
  await refreshRecap(pi);
  const clone = await pi.state();
  await pi.stop();

  const kinds = (file: string) => readTrace(file).calls.map(({ kind }) => kind);
  assert.deepEqual(kinds(parent.sessionFile!), ["agent", "extension", "agent", "extension"]);
  assert.deepEqual(kinds(clone.sessionFile!), [...kinds(parent.sessionFile!), "agent"]);
  assert.doesNotMatch((await runCli(home, ["calls", parent.sessionId])).stdout, NOTE);
  const { stdout } = await runCli(home, ["calls", clone.sessionId]);
  assert.equal(stdout.match(/ inherited /g)?.length, 4);
  assert.match(stdout, NOTE);

  await page.goto((await startView(home, [])).url);
  await page.locator(`a[href*="${parent.sessionId}"]`).getByText("4 calls").click();
  await page.locator(".session-totals").getByText("4 calls").waitFor();
  await page.evaluate((id) => void (location.hash = `#/s/${id}/calls`), clone.sessionId);
  await page.getByText(NOTE).waitFor();
});
