import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { runCli, runPiPrint, startPi, waitFor } from "../_support/mod.ts";
import { namesIn, readJson, vaultAt } from "../titles/vault_fixture.ts";
import {
  answering,
  createConversation,
  createTitlesHome,
  dialogsOf,
  nameOf,
  rename,
  shownByClaudian,
  syncedConversation,
  titlesProbe,
  waitForLog,
  waitForName,
  warningsOf,
} from "./titles_support.ts";

Deno.test("the user's name is kept, with one notice for each pair and no dialog", async () => {
  await using home = await createTitlesHome();
  const chat = createConversation(home, { args: ["--name", "Mine"] });
  await chat.send("Hello");
  chat.generated("Theirs");
  await chat.pi.waitForNotice(/Pi keeps its name "Mine"; Claudian's title is "Theirs"\. Run \/sync-title/);
  await chat.send("More.");
  assert.equal(chat.pi.notices.length, 1);
  await chat.close();

  await chat.send("After a restart.");
  assert.deepEqual(chat.pi.notices, []);
  chat.save({ title: "Another" });
  await chat.send("More.");
  await chat.send("More.");
  assert.deepEqual(warningsOf(chat.pi).map((text) => text.includes('"Another"')), [true]);
  assert.deepEqual([await nameOf(chat.pi), chat.onDisk().title, dialogsOf(chat.pi)], ["Mine", "Another", []]);
  assert.equal(shownByClaudian(chat.session.file).length, 10);
});

Deno.test("opening a session in conflict answers, and a print run does not use up the notice", async () => {
  await using home = await createTitlesHome();
  const { file } = vaultAt(home.project).pair("Mine", "Theirs");
  home.provider.queue.push("The answer");
  const printed = await runPiPrint(home, "Hello", { args: ["--session", file] });
  assert.deepEqual([printed.code, printed.stdout], [0, "The answer\n"]);
  const pi = await startPi(home, { args: ["--session", file] });
  await pi.waitForNotice(/Pi keeps its name/);
  assert.deepEqual(dialogsOf(pi), []);
});

Deno.test("a rename shows both and asks, and each answer does what it says", async () => {
  await using home = await createTitlesHome();
  const onDialog = answering(["Cancel", "Claudian → Pi", "Pi → Claudian"]);
  const chat = await syncedConversation(home, "Theirs", { layout: "device", onDialog });
  const { pi } = chat;
  const saved = readFileSync(chat.metaFile, "utf8");
  await rename(pi, "Mine");
  const { title, options } = await waitFor(() => dialogsOf(pi)[0]);
  assert.equal(title, 'Pi has "Mine", Claudian has "Theirs"');
  assert.deepEqual(options, ["Pi → Claudian", "Claudian → Pi", "Keep both", "Cancel"]);
  assert.deepEqual([await nameOf(pi), readFileSync(chat.metaFile, "utf8")], ["Mine", saved]);

  assert.match(await pi.command("/sync-title"), /Named the session "Theirs"/);
  assert.equal(await nameOf(pi), "Theirs");

  await rename(pi, "Final");
  await pi.waitForNotice(/Saved "Final".*plugin reload/);
  assert.equal(readFileSync(chat.metaFile, "utf8"), saved.replace("Theirs", "Final"));
  assert.equal(readdirSync(dirname(chat.metaFile)).length, 1);
  chat.reload();
  await chat.send("More.");
  assert.deepEqual([await nameOf(pi), warningsOf(pi), dialogsOf(pi).length], ["Final", [], 3]);
});

Deno.test("keeping both is remembered by later turns, later Pis and the batch", async () => {
  await using home = await createTitlesHome();
  const chat = await syncedConversation(home, "Theirs", { onDialog: answering(["Keep both"]) });
  await rename(chat.pi, "Mine");
  await chat.pi.waitForNotice(/Keeping both/);
  await chat.send("More.");
  assert.deepEqual(warningsOf(chat.pi), []);
  await chat.close();
  await chat.send("After a restart.");
  assert.deepEqual([await nameOf(chat.pi), chat.onDisk().title, chat.pi.notices], ["Mine", "Theirs", []]);
  assert.match((await runCli(home, ["sync-all"])).stdout, /1 kept different/);
});

Deno.test("Claudian saving its old title again is no rename, and is explained once", async () => {
  await using home = await createTitlesHome();
  const chat = await syncedConversation(home, "Theirs", { onDialog: () => "Pi → Claudian" });
  for (const name of ["Draft", "Mine"]) {
    await rename(chat.pi, name);
    await chat.pi.waitForNotice(RegExp(`Saved "${name}"`));
  }
  for (let turn = 0; turn < 3; turn++) await chat.send("More.");
  assert.deepEqual([await nameOf(chat.pi), chat.onDisk().title], ["Mine", "Theirs"]);
  assert.deepEqual(warningsOf(chat.pi).map((text) => /saved its old title again.*reload/.test(text)), [true]);
  await chat.close();
  await chat.send("After a restart.");
  assert.deepEqual([await nameOf(chat.pi), chat.pi.notices], ["Mine", []]);
});

Deno.test("what Claudian saves while the dialog is open is never overwritten", async () => {
  await using home = await createTitlesHome();
  const after = (action: () => void) => () => (action(), "Pi → Claudian");
  const onDialog = answering([
    after(() => chat.save({ title: "Renamed meanwhile" })),
    after(() => chat.save({ usage: 7 })),
    after(() => rmSync(chat.metaFile)),
  ]);
  const chat = await syncedConversation(home, "Theirs", { onDialog });
  await rename(chat.pi, "Mine");
  await chat.pi.waitForNotice(/Saved "Mine"/);
  assert.deepEqual(dialogsOf(chat.pi).map(({ title }) => title), [
    'Pi has "Mine", Claudian has "Theirs"',
    'Pi has "Mine", Claudian has "Renamed meanwhile"',
  ]);
  assert.deepEqual([chat.onDisk().title, chat.onDisk().usage], ["Mine", 7]);

  await rename(chat.pi, "Too late");
  await chat.pi.waitForNotice(/no longer in Claudian/);
  assert.deepEqual(readdirSync(dirname(chat.metaFile)), []);
});

Deno.test("clearing the name never erases the title", async () => {
  await using home = await createTitlesHome();
  const { file, meta } = vaultAt(home.project).pair("Same", "Same");
  const clear =
    `export default (pi) => pi.registerCommand("clear-name", { handler: async () => pi.setSessionName("") });`;
  const pi = await startPi(home, { args: ["--session", file], extensions: [clear] });
  await waitForLog(pi, /in-sync/);
  await pi.prompt("/clear-name");
  await waitForName(pi, "Same");
  assert.deepEqual([namesIn(file), readJson(meta).title], [["Same", "", "Same"], "Same"]);
});

Deno.test("a rename that reaches the sync late is not taken for the user's", async () => {
  await using home = await createTitlesHome();
  const slow = `export default (pi) => pi.on("session_info_changed", () => new Promise((go) => setTimeout(go, 100)));`;
  const chat = await syncedConversation(home, "One", { extensions: [slow] });
  await waitForLog(chat.pi, /rename: in-sync/);
  chat.save({ title: "Two" });
  await chat.send("More.");
  assert.deepEqual([await nameOf(chat.pi), dialogsOf(chat.pi), chat.pi.notices], ["Two", [], []]);
});

Deno.test("an unanswered dialog holds up neither Claudian's request nor a turn, and its answer still counts", async () => {
  await using home = await createTitlesHome();
  const { file, meta } = vaultAt(home.project).pair("Mine", "Theirs");
  const answer = Promise.withResolvers<string>();
  const options = {
    args: ["--session", file],
    extensions: [titlesProbe({ speed: 100 })],
    onDialog: () => answer.promise,
  };
  const pi = await startPi(home, options);
  await pi.prompt("/sync-title");
  await waitFor(() => dialogsOf(pi).length === 1);
  await pi.prompt("Hello");
  answer.resolve("Pi → Claudian");
  await pi.waitForNotice(/Saved "Mine"/);
  assert.equal(readJson(meta).title, "Mine");
});
