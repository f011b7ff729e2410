import assert from "node:assert/strict";
import { startPi, waitFor } from "../_support/mod.ts";
import { linkTo, namesIn, vaultAt } from "../titles/vault_fixture.ts";
import {
  assertAtRest,
  createConversation,
  createTitlesHome,
  nameOf,
  rename,
  syncedConversation,
  titlesActivity,
  titlesProbe,
  waitForLog,
  waitForName,
} from "./titles_support.ts";

const NOTHING = { metaReads: 0, timersSet: 0, timers: 0, watchers: 0 };

Deno.test("outside a vault nothing happens, and a vault that appears later is found", async () => {
  await using home = await createTitlesHome({ env: {} });
  const pi = await startPi(home, { extensions: [titlesProbe()] });
  await pi.prompt("Hello");
  await rename(pi, "Mine");
  assert.deepEqual([await titlesActivity(pi), pi.notices, pi.stderr], [NOTHING, [], ""]);
  for (const command of ["/sync-title", "/sync-title-all"]) {
    assert.match(await pi.command(command), /^Cannot sync titles in .* has \.claudian\/sessions$/);
  }

  const { sessionId, sessionFile } = await pi.state();
  vaultAt(home.project).meta({ title: "", ...linkTo({ id: sessionId, file: sessionFile! }) });
  await pi.prompt("More.");
  await pi.waitForNotice(/Saved "Mine"/);
});

Deno.test("Claudian's sessionless helper processes neither read nor poll", async () => {
  await using home = await createTitlesHome({ env: {} });
  createConversation(home);
  const pi = await startPi(home, { args: ["--no-session"], extensions: [titlesProbe()] });
  await pi.prompt("Make up a title.");
  assert.deepEqual([await titlesActivity(pi), pi.notices, pi.stderr], [NOTHING, [], ""]);
  assert.match(await pi.command("/sync-title"), /not saved to a file/);
});

Deno.test("a plain session in a vault reads each meta once and is then latched, until /sync-title", async () => {
  await using home = await createTitlesHome();
  const vault = vaultAt(home.project);
  for (let index = 0; index < 20; index++) vault.pair(undefined, `Other ${index}`);
  const pi = await startPi(home, { extensions: [titlesProbe({ speed: 50 })] });
  await pi.prompt("Hello");
  await waitForLog(pi, /latched as not Claudian's/);
  const latched = await titlesActivity(pi);
  assert.deepEqual({ ...latched, timersSet: 0 }, { ...NOTHING, metaReads: 20 });

  const { sessionId, sessionFile } = await pi.state();
  vault.meta({ title: "Adopted", ...linkTo({ id: sessionId, file: sessionFile! }) });
  for (let turn = 0; turn < 3; turn++) await pi.prompt("More.");
  assert.deepEqual([await titlesActivity(pi), await nameOf(pi), pi.notices], [latched, undefined, []]);
  assert.match(await pi.command("/sync-title"), /Named the session "Adopted"/);
});

Deno.test("replacing the session ends its watch, and its title goes to no other session", async () => {
  await using home = await createTitlesHome();
  const other = vaultAt(home.project).pair(undefined, "Other");
  const chat = createConversation(home, { extensions: [titlesProbe()] });
  await chat.send("Hello");
  const { pi } = chat;
  await waitFor(async () => (await titlesActivity(pi)).watchers === 1);
  await pi.send({ type: "switch_session", sessionPath: other.file });
  await waitForName(pi, "Other");
  await assertAtRest(pi);
  chat.generated("Late");
  await pi.prompt("More.");
  assert.deepEqual([namesIn(other.file), namesIn(chat.session.file)], [["Other"], []]);
  await pi.send({ type: "switch_session", sessionPath: chat.session.file });
  await waitForName(pi, "Late");
  assert.doesNotMatch(pi.stderr, /failed/);
});

Deno.test("Pi's own fork leaves its parent's conversation alone", async () => {
  await using home = await createTitlesHome();
  const chat = await syncedConversation(home, "Parent");
  await chat.pi.send({ type: "clone" });
  await rename(chat.pi, "The fork");
  assert.match(await chat.pi.command("/sync-title"), /No Claudian conversation/);
  assert.deepEqual([chat.onDisk().title, namesIn(chat.session.file)], ["Parent", ["Parent"]]);
});

Deno.test("shutdown ends a watch, by a signal or by the end of input", async () => {
  await using home = await createTitlesHome();
  const chat = createConversation(home);
  await chat.send("Hello");
  await waitForLog(chat.pi, /\] watching /);
  await chat.close();
  assert.match(chat.pi.stderr, /stopped watching/);
  await waitForLog(await chat.prepare("Again."), /\] watching /);
  const { code, stderr } = await chat.pi.stop();
  assert.deepEqual([code, /stopped watching/.test(stderr)], [0, true]);
});

Deno.test("either debug variable logs matching, retries and writes, and 0 logs nothing", async () => {
  await using home = await createTitlesHome({ env: {}, features: ["titles"] });
  for (const variable of ["PI_CLAUDIAN_DEBUG", "PI_LOGBOOK_DEBUG"]) {
    const { pi } = await syncedConversation(home, "Garden", { env: { [variable]: "1" } });
    const { stderr } = await pi.stop();
    for (const part of [/no match/, /matched .*\.meta\.json/, /named the session "Garden"/]) assert.match(stderr, part);
    assert.deepEqual(stderr.trimEnd().split("\n").filter((line) => !line.startsWith("[pi-claudian] ")), []);
  }
  const { pi } = await syncedConversation(home, "Quiet", { env: { PI_CLAUDIAN_DEBUG: "0", PI_LOGBOOK_DEBUG: "OFF" } });
  assert.equal((await pi.stop()).stderr, "");
});
