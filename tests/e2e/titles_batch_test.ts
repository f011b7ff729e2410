import assert from "node:assert/strict";
import { appendFileSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Home, type Pi, runCli, runPiPrint, startPi, waitFor } from "../_support/mod.ts";
import { linkTo, namesIn, readEntries, readJson, snapshot, vaultAt } from "../titles/vault_fixture.ts";
import {
  createConversation,
  createTitlesHome,
  dialogsOf,
  nameOf,
  shownByClaudian,
  waitForName,
} from "./titles_support.ts";

const WITHOUT_SYNC = ["--no-extensions"];
const messagesOf = async (pi: Pi) => (await pi.send({ type: "get_messages" })).messages;
const reopen = (home: Home, file: string) => startPi(home, { args: [...WITHOUT_SYNC, "--session", file] });
const quietHome = () => createTitlesHome({ env: {} });

/** A conversation of one turn from before the sync was installed. Its Pi is still running. */
async function oldConversation(home: Home, title: string) {
  const chat = createConversation(home, { args: WITHOUT_SYNC });
  await chat.send(`About ${title}.`);
  chat.generated(title);
  return chat;
}

Deno.test("named sessions reopen in Pi with their messages, and --continue opens the same one", async () => {
  await using home = await quietHome();
  const chat = await oldConversation(home, "花园 plan");
  const messages = await messagesOf(chat.pi);
  await chat.close();
  await runPiPrint(home, "The latest work.", { args: [...WITHOUT_SYNC, "--name", "Latest"] });

  assert.deepEqual(await runCli(home, ["sync-all", "--yes"]), {
    code: 0,
    stdout: `Plan for 1 conversation: 1 Claudian → Pi.
  Claudian → Pi  "花园 plan"
Done with 1 conversation: 1 Claudian → Pi.
`,
    stderr: "",
  });
  const after = snapshot(dirname(chat.session.file));
  assert.match((await runCli(home, ["sync-all", "--yes"])).stdout, /^Nothing to write .*1 already in sync/);
  assert.deepEqual(snapshot(dirname(chat.session.file)), after);

  assert.equal(await nameOf(await startPi(home, { args: [...WITHOUT_SYNC, "--continue"] })), "Latest");
  const pi = await reopen(home, chat.session.file);
  assert.deepEqual([await nameOf(pi), await messagesOf(pi)], ["花园 plan", messages]);
  assert.deepEqual(shownByClaudian(chat.session.file), ["user", "assistant"]);
});

Deno.test("a session that another Pi has open, idle or answering, keeps every message and the name", async () => {
  await using home = await quietHome();
  const [idle, busy] = [await oldConversation(home, "Idle"), await oldConversation(home, "Busy")];
  const release = Promise.withResolvers<void>();
  home.provider.queue.push({ text: "A slow answer", hold: { afterWords: 1, until: release.promise } });
  const turn = busy.send("Take your time.");
  await waitFor(() => home.provider.queue.length === 0);
  assert.match((await runCli(home, ["sync-all", "--yes"])).stdout, /Done with 2 conversations: 2 Claudian → Pi/);
  release.resolve();
  await turn;
  await idle.send("More.");
  for (const [chat, title] of [[idle, "Idle"], [busy, "Busy"]] as const) {
    const pi = await reopen(home, chat.session.file);
    assert.deepEqual([await nameOf(pi), await messagesOf(pi)], [title, await messagesOf(chat.pi)]);
    assert.equal(shownByClaudian(chat.session.file).length, 4);
  }
});

Deno.test("a Pi with the sync takes up the name that a batch gave its session, and it still follows", async () => {
  await using home = await quietHome();
  const { file, meta } = vaultAt(home.project).pair(undefined, "One");
  const pi = await startPi(home, { args: ["--session", file] });
  await waitForName(pi, "One");
  const retitle = (title: string) => writeFileSync(meta, JSON.stringify({ ...readJson(meta), title }));
  retitle("Two");
  await runCli(home, ["sync-all", "--yes"]);
  await pi.prompt("More.");
  assert.equal(await nameOf(pi), "Two");
  retitle("Three");
  await pi.prompt("More.");
  assert.deepEqual([await nameOf(pi), pi.notices], ["Three", []]);
});

Deno.test("old and torn files are skipped, and can be named once Pi has opened them", async () => {
  await using home = await quietHome();
  const vault = vaultAt(home.project);
  const [old, torn, unended] = [vault.session({ version: 2 }), vault.session(), vault.session()];
  for (const session of [old, torn, unended]) vault.meta({ title: "T", ...linkTo(session) });
  appendFileSync(torn.file, '{"type":"message","id":"m3","par');
  writeFileSync(unended.file, readFileSync(unended.file, "utf8").trimEnd());
  assert.match((await runCli(home, ["sync-all", "--yes"])).stdout, /Done with .* 1 Claudian → Pi, 2 skipped/);

  const pi = await startPi(home, { args: WITHOUT_SYNC });
  const open = async (sessionPath: string) => {
    await pi.send({ type: "switch_session", sessionPath });
    return [await nameOf(pi), (await messagesOf(pi)).length];
  };
  for (const { file } of [old, torn]) assert.deepEqual(await open(file), [undefined, 2]);
  assert.match((await runCli(home, ["sync-all", "--yes"])).stdout, /Done with .* 2 Claudian → Pi, 1 already in sync/);
  for (const { file } of [old, torn, unended]) assert.deepEqual(await open(file), ["T", 2]);
});

Deno.test("nothing is written without consent", async () => {
  await using home = await quietHome();
  const vault = vaultAt(home.project);
  vault.pair(undefined, "T");
  vault.pair("N", "");
  const before = snapshot(home.project);
  for (const task of [false, true]) {
    const unasked = await runCli(home, ["sync-all"], { input: "y\n", task });
    assert.deepEqual([unasked.code, /no terminal to ask on\. Add --yes/.test(unasked.stderr)], [1, true]);
    const dry = await runCli(home, ["sync-all", home.project, "--dry-run", "--yes", "--json"], {
      cwd: home.path,
      task,
    });
    const { applied, counts } = JSON.parse(dry.stdout);
    assert.deepEqual([dry.code, applied, counts["to-pi"], counts["to-claudian"]], [0, false, 1, 1]);
  }
  const printed = await runPiPrint(home, "/sync-title-all", { args: ["--no-session"] });
  assert.deepEqual([printed.stdout, /no way to ask/.test(printed.stderr)], ["", true]);
  const pi = await startPi(home, { args: ["--no-session"], onDialog: () => false });
  assert.equal(await pi.command("/sync-title-all"), "Nothing was written.");
  assert.match(await pi.command("/sync-title-all --dry-run --yes"), /^Plan for 2 .*Nothing was written\.$/s);
  assert.match(await pi.command("/sync-title-all now"), /takes --dry-run and --yes/);
  assert.deepEqual(snapshot(home.project), before);
});

Deno.test("/sync-title-all asks briefly, and names the open session through Pi", async () => {
  await using home = await quietHome();
  const vault = vaultAt(home.project);
  const own = vault.pair(undefined, "Before");
  const others = Array.from({ length: 30 }, (_, index) => vault.pair(undefined, `Title ${index}`));
  const conflict = vault.pair("Mine", "Theirs");
  const pi = await startPi(home, { args: ["--session", own.file], onDialog: () => true });
  await waitForName(pi, "Before");
  writeFileSync(own.meta, JSON.stringify({ ...readJson(own.meta), title: "Own" }));

  await pi.prompt("/sync-title-all");
  const { input: report } = await pi.waitForNotice(/Done with 32 conversations: 31 Claudian → Pi, 1 in conflict/);
  assert.ok(report.includes(`pi --session '${conflict.file}'`));
  assert.equal(String(dialogsOf(pi)[0].message).split("\n").length, 7);
  assert.deepEqual([await nameOf(pi), namesIn(own.file)], ["Own", ["Before", "Own"]]);
  assert.equal(readEntries(own.file).at(-1)!.id, (await pi.send({ type: "get_entries" })).leafId);
  others.forEach(({ file }, index) => assert.deepEqual(namesIn(file), [`Title ${index}`]));
});

Deno.test("missing files and files that are no session are reported, and never written", async () => {
  await using home = await quietHome();
  const vault = vaultAt(home.project);
  rmSync(vault.pair(undefined, "Gone").file);
  const files = { "note.md": "# A note\n", "data.jsonl": '{"type":"message","id":"a"}\n', "empty.jsonl": "" };
  for (const [name, text] of Object.entries(files)) {
    vault.meta({ title: "T", providerState: { sessionFile: home.write(name, text) } });
  }
  vault.meta({ title: "T", providerState: { sessionFile: home.project } });
  const fine = vault.pair(undefined, "Fine");
  const before = snapshot(home.project);
  const { code, stdout } = await runCli(home, ["sync-all", "--yes"]);
  assert.equal(code, 1);
  assert.match(
    stdout,
    /Not synced:\n( {2}Cannot .*\n){5}Done with .*: 1 Claudian → Pi, 1 with no session .*, 4 failed/,
  );
  assert.deepEqual({ ...snapshot(home.project), [fine.file]: "" }, { ...before, [fine.file]: "" });
});

Deno.test("the task writes in the vault and Pi's folders, and Deno refuses it the rest", async () => {
  await using home = await quietHome();
  const vault = vaultAt(home.project, join(home.agent, "sessions", "--vault--"));
  const elsewhere = vaultAt(join(home.path, "my 笔记 too"));
  const titled = (folder?: string) => {
    const session = vault.session({ folder });
    vault.meta({ title: "T", ...linkTo(session) });
    return session.file;
  };
  const allowed = [titled(), titled(join(home.project, "chats"))];
  const untitled = vault.pair("N", "");
  titled(elsewhere.path);
  symlinkSync(elsewhere.path, join(home.project, "link"));
  titled(join(home.project, "link"));
  symlinkSync(
    elsewhere.meta({ id: "linked", title: "", ...linkTo(vault.session({ name: "N" })) }),
    vault.at("linked.meta.json"),
  );
  const before = snapshot(elsewhere.path);

  const { code, stdout } = await runCli(home, ["sync-all", "my 笔记", "--yes", "--json"], {
    cwd: home.path,
    task: true,
  });
  const items: { status: string; reason: string }[] = JSON.parse(stdout).items;
  assert.deepEqual([code, items.map(({ status }) => status).join()], [
    1,
    "to-pi,to-pi,to-claudian,failed,failed,failed",
  ]);
  for (const { reason } of items.slice(3)) assert.match(reason, /Requires write access/);
  assert.deepEqual([allowed.map(namesIn), readJson(untitled.meta).title], [[["T"], ["T"]], "N"]);
  assert.deepEqual(snapshot(elsewhere.path), before);
});
