import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startPi, waitFor } from "../_support/mod.ts";
import { DEVICE, jsonLines, linkTo, namesIn, readEntries, vaultAt } from "../titles/vault_fixture.ts";
import {
  assertAtRest,
  createConversation,
  createTitlesHome,
  nameOf,
  rename,
  shownByClaudian,
  syncedConversation,
  titlesActivity,
  titlesProbe,
  waitForLog,
  waitForName,
  warningsOf,
} from "./titles_support.ts";

for (const layout of ["top", "device"] as const) {
  Deno.test(`the generated title becomes the name, and its placeholder never does (${layout} layout)`, async () => {
    await using home = await createTitlesHome();
    const chat = createConversation(home, { layout, extensions: [titlesProbe({ backstop: false })] });
    await chat.send("Plan my garden. It is shady.");
    const { pi } = chat;
    await waitForLog(pi, /title "Plan my garden", automatic: wait/);
    assert.equal((await titlesActivity(pi)).watchers, 1);
    chat.save({ title: "花园 plan" });
    await waitForLog(pi, /title "花园 plan", automatic: wait/);
    chat.save({ titleGenerationStatus: "success" });
    const saved = readFileSync(chat.metaFile, "utf8");
    await waitForName(pi, "花园 plan");
    await assertAtRest(pi);
    assert.equal(readFileSync(chat.metaFile, "utf8"), saved);

    const before = await titlesActivity(pi);
    for (let turn = 0; turn < 3; turn++) await chat.send("More.");
    assert.deepEqual(await titlesActivity(pi), { ...before, metaReads: before.metaReads + 3 });
    assert.deepEqual([namesIn(chat.session.file), pi.notices], [["花园 plan"], []]);
    assert.equal(shownByClaudian(chat.session.file).length, 8);
    assert.doesNotMatch(home.provider.requests.at(-1)!.body, /花园 plan/);
  });
}

Deno.test("a slow first message, a title that is ready early and a late link still sync", async () => {
  await using home = await createTitlesHome();
  const chat = createConversation(home, { extensions: [titlesProbe({ speed: 2 })] });
  const pi = await chat.prepare("Hello");
  await waitForLog(pi, /will look again after the first run/);
  await assertAtRest(pi);
  chat.generated("Greeting");
  await pi.prompt("Hello");
  const searches = () => pi.stderr.match(/no match/g)!.length;
  const soFar = searches();
  await waitFor(() => searches() > soFar);
  await chat.link();
  await waitForName(pi, "Greeting");
  await assertAtRest(pi);
});

Deno.test("the fallback is the title when generation fails or is off", async () => {
  await using home = await createTitlesHome();
  const failing = createConversation(home);
  await failing.send("Fix the gate! It squeaks.");
  failing.save({ titleGenerationStatus: "failed" });
  await waitForName(failing.pi, "Fix the gate");
  const plain = createConversation(home, { generatesTitles: false });
  await plain.send("Paint the shed?");
  await waitForName(plain.pi, "Paint the shed");
});

Deno.test("a pending status left by a crash is given up on, and a title that comes after all still lands", async () => {
  await using home = await createTitlesHome();
  const chat = createConversation(home, { extensions: [titlesProbe({ speed: 100 })] });
  await chat.prepare("Plan my garden.");
  await chat.link();
  await chat.send("Plan my garden.");
  await waitForName(chat.pi, "Plan my garden");
  await chat.send("Claudian saves the status again.");
  await assertAtRest(chat.pi);
  chat.generated("Garden plan");
  await chat.send("More.");
  assert.deepEqual([await nameOf(chat.pi), chat.pi.notices], ["Garden plan", []]);

  const vault = vaultAt(home.project);
  const old = vault.pair(undefined, "Fallback", { titleGenerationStatus: "pending" });
  utimesSync(old.meta, 1, 1);
  await waitForName(await startPi(home, { args: ["--session", old.file] }), "Fallback");
});

Deno.test("a synced name follows Claudian: on a turn, in the middle of one, on resume and in a fork", async () => {
  await using home = await createTitlesHome();
  const chat = await syncedConversation(home, "One");
  chat.save({ title: "Two" });
  await chat.send("More.");
  assert.equal(await nameOf(chat.pi), "Two");

  chat.save({ titleGenerationStatus: "pending" });
  await chat.send("Regenerating.");
  const release = Promise.withResolvers<void>();
  home.provider.queue.push({ text: "A slow answer", hold: { afterWords: 1, until: release.promise } });
  const requests = home.provider.requests.length;
  const turn = chat.send("Take your time.");
  await waitFor(() => home.provider.requests.length > requests);
  chat.generated("Three");
  await waitForName(chat.pi, "Three");
  release.resolve();
  await turn;
  assert.equal(shownByClaudian(chat.session.file).length, 8);

  await chat.close();
  chat.save({ title: "Four" });
  await waitForName(await chat.prepare("Back again."), "Four");

  const [header, ...ancestry] = readEntries(chat.session.file);
  const sessionId = crypto.randomUUID();
  const parentSession = chat.session.file;
  const sessionFile = home.write("fork.jsonl", jsonLines({ ...header, id: sessionId, parentSession }, ...ancestry));
  const providerState = { sessionId, sessionFile, parentSession };
  const fork = createConversation(home, { fields: { title: "Fork: Four (#1)", sessionId, providerState } });
  await waitForName(await fork.prepare("Another way."), "Fork: Four (#1)");
  assert.deepEqual(namesIn(parentSession), ["One", "Two", "Three", "Four"]);
  assert.deepEqual([chat.pi.notices, fork.pi.notices], [[], []]);
});

Deno.test("a session matches from a subfolder of a linked vault, by its own cwd, past other conversations", async () => {
  await using home = await createTitlesHome();
  const vault = vaultAt(home.project);
  const link = join(home.path, "link");
  symlinkSync(home.project, link);
  mkdirSync(join(home.project, "notes"));
  const { id, file } = vault.session();
  const [header, ...entries] = readEntries(file);
  writeFileSync(file, jsonLines({ ...header, cwd: join(link, "notes") }, ...entries));

  vault.meta({ title: "Claude's", ...linkTo({ id, file }), providerId: "claude" });
  vault.meta({ title: "A fork", sessionId: id, providerState: { forkSource: { sessionId: id } } });
  vault.write(vault.meta({ title: "Deleted", ...linkTo({ id, file }) }).replace(".meta.", ".deleted."), "{}");
  vault.write(vault.at("broken.meta.json"), '{"id":');
  const own = { id: "own", sessionId: null, providerState: { sessionFile: file.replace(home.project, link) } };
  vault.meta({ ...own, title: "Old top-level copy" });
  vault.meta({ ...own, title: "Right" }, DEVICE);
  // A link to itself cannot be listed even by root.
  symlinkSync("device-0", vault.at("", "device-0"));

  const pi = await startPi(home, { cwd: home.path, args: ["--session", file] });
  await waitForName(pi, "Right");
  assert.deepEqual([namesIn(file), pi.notices], [["Right"], []]);
});

Deno.test("a meta that is half-written, or gone for a turn, is waited for in silence", async () => {
  await using home = await createTitlesHome();
  const chat = await syncedConversation(home, "One");
  writeFileSync(chat.metaFile, readFileSync(chat.metaFile).subarray(0, 40));
  await chat.pi.prompt("More.");
  await waitForLog(chat.pi, /is not JSON/);
  chat.save({ title: "Two" });
  await waitForName(chat.pi, "Two");
  rmSync(chat.metaFile);
  await chat.pi.prompt("More.");
  chat.save({ title: "Three" });
  await chat.pi.prompt("More.");
  assert.deepEqual([await nameOf(chat.pi), chat.pi.notices], ["Three", []]);
});

Deno.test("a name fills an empty title, but only once Claudian has stopped generating", async () => {
  await using home = await createTitlesHome();
  const chat = createConversation(home);
  await chat.send("Hello");
  chat.save({ title: "", usage: { tokens: 7 } });
  await rename(chat.pi, "Mine");
  await waitForLog(chat.pi, /name "Mine", title "", rename: wait/);
  assert.equal(chat.onDisk().title, "");
  chat.save({ titleGenerationStatus: "failed" });
  const saved = readFileSync(chat.metaFile, "utf8");
  await chat.pi.waitForNotice(/Saved "Mine" as Claudian's title.*plugin reload/);
  assert.equal(readFileSync(chat.metaFile, "utf8"), saved.replace('"title": ""', '"title": "Mine"'));
  assert.deepEqual(warningsOf(chat.pi), []);
});

Deno.test("/sync-title answers at once while the title is generated, and syncs when it comes", async () => {
  await using home = await createTitlesHome();
  const chat = createConversation(home);
  assert.match(await (await chat.prepare("Hello")).command("/sync-title"), /No Claudian conversation in ".*my 笔记"/);
  await chat.send("Hello");
  assert.match(await chat.pi.command("/sync-title"), /no final title yet/);
  chat.generated("Greeting");
  await chat.pi.waitForNotice(/Named the session "Greeting"/);
  assert.equal(await chat.pi.command("/sync-title"), 'Pi and Claudian both have "Greeting".');
});

Deno.test("an idle Pi that another has overtaken hides none of its messages", async () => {
  await using home = await createTitlesHome();
  const chat = await syncedConversation(home, "One");
  const terminal = await startPi(home, { args: ["--session", chat.session.file] });
  await terminal.prompt("From the terminal.");
  chat.save({ title: "Two" });
  assert.match(await chat.pi.command("/sync-title"), /not at the end of the session file/);
  assert.equal(shownByClaudian(chat.session.file).length, 4);
  await terminal.prompt("Again.");
  assert.deepEqual([await nameOf(terminal), shownByClaudian(chat.session.file).length], ["Two", 6]);
});
