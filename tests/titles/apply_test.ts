import assert from "node:assert/strict";
import { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { describeLeftovers, describePlan } from "../../features/titles/batch/describe_sync.ts";
import { createProgressReporter } from "../../features/titles/batch/progress_reporter.ts";
import { applyTitleSync, planTitleSync, type TitleSyncPlan } from "../../features/titles/mod.ts";
import { waitFor } from "../../scripts/support/wait_for.ts";
import {
  jsonLines,
  linkTo,
  messageEntry,
  nameEntry,
  namesIn,
  readEntries,
  readJson,
  SESSION_TIME,
  snapshot,
  tempVault,
} from "./vault_fixture.ts";

const statuses = ({ items }: TitleSyncPlan) => items.map(({ status }) => status);
const sync = async (vault: { path: string }) => await applyTitleSync(await planTitleSync(vault.path));
const edit = (meta: string, fields: object) => writeFileSync(meta, JSON.stringify({ ...readJson(meta), ...fields }));

Deno.test("empty sides are filled, a conflict is left, and a second run changes nothing", async () => {
  using vault = tempVault();
  const [unnamed, untitled, conflict] = [
    vault.pair(undefined, "花园 plan"),
    vault.pair("Mine", ""),
    vault.pair("A", "B"),
  ];
  const original = readFileSync(unnamed.file, "utf8");
  assert.deepEqual(statuses(await sync(vault)), ["to-pi", "to-claudian", "conflict"]);
  assert.ok(readFileSync(unnamed.file, "utf8").startsWith(original));
  assert.deepEqual(readEntries(unnamed.file).slice(3).map(({ type, name, parentId }) => [type, name, parentId]), [
    ["session_info", "花园 plan", "m2"],
  ]);
  assert.ok(Math.abs(statSync(unnamed.file).mtimeMs - SESSION_TIME.getTime()) <= 1);
  assert.equal(readJson(untitled.meta).title, "Mine");
  assert.deepEqual([namesIn(conflict.file), readJson(conflict.meta).title], [["A"], "B"]);
  const after = snapshot(vault.path);
  assert.deepEqual(statuses(await sync(vault)), ["in-sync", "in-sync", "conflict"]);
  assert.deepEqual(snapshot(vault.path), after);
});

Deno.test("a name that the batch wrote follows a rename, until the user sets it", async () => {
  using vault = tempVault();
  const { file, meta } = vault.pair(undefined, "One");
  await sync(vault);
  edit(meta, { title: "Two" });
  await sync(vault);
  appendFileSync(file, jsonLines(nameEntry("mine", readEntries(file).at(-1)!.id as string, "Two")));
  edit(meta, { title: "Three" });
  assert.deepEqual(statuses(await sync(vault)), ["conflict"]);
  assert.deepEqual(namesIn(file), ["One", "Two", "Two"]);
});

Deno.test("a title becomes one line with no control codes, and then counts as the same", async () => {
  using vault = tempVault();
  const { file } = vault.pair(undefined, "\x1b]0;x\x07Red\x1b[31m\r\nalert\u202e ");
  await sync(vault);
  assert.deepEqual(namesIn(file), ["Red alert"]);
  assert.deepEqual(statuses(await sync(vault)), ["in-sync"]);
});

Deno.test("what changes after the plan is checked again", async () => {
  using vault = tempVault();
  const [grown, named, retitled, deleted, relinked, gone] = Array.from({ length: 6 }, () => vault.pair(undefined, "T"));
  const [saved, titled, pending, renamed] = Array.from({ length: 4 }, () => vault.pair("N", ""));
  const plan = await planTitleSync(vault.path);
  appendFileSync(grown.file, jsonLines(messageEntry("m3", "m2")));
  appendFileSync(named.file, jsonLines(nameEntry("n", "m2", "Mine")));
  edit(retitled.meta, { title: "Other" });
  vault.write(deleted.meta.replace(".meta.", ".deleted."), "{}");
  edit(relinked.meta, linkTo(vault.session()));
  rmSync(gone.file);
  edit(saved.meta, { usage: 7 });
  edit(titled.meta, { title: "Theirs" });
  edit(pending.meta, { titleGenerationStatus: "pending" });
  appendFileSync(renamed.file, jsonLines(nameEntry("n2", "n1", "Newer")));
  const before = snapshot(vault.path);

  const result = await applyTitleSync(JSON.parse(JSON.stringify(plan)));
  assert.equal(
    statuses(result).join(" "),
    "to-pi skipped skipped skipped skipped failed to-claudian skipped skipped skipped",
  );
  const after = snapshot(vault.path);
  assert.deepEqual(
    Object.keys(after).filter((path) => after[path] !== before[path]).sort(),
    [saved.meta, grown.file].sort(),
  );
  assert.equal(readEntries(grown.file).at(-1)!.parentId, "m3");
  assert.deepEqual([readJson(saved.meta).title, readJson(saved.meta).usage], ["N", 7]);
});

Deno.test("old formats, future formats and torn last lines are left as they are", async () => {
  using vault = tempVault();
  for (const version of [1, 2, 4]) vault.meta({ title: "T", ...linkTo(vault.session({ version })) });
  appendFileSync(vault.pair(undefined, "T").file, '{"type":"message","id":"m3","par');
  const tornLater = vault.pair(undefined, "T");
  const plan = await planTitleSync(vault.path);
  appendFileSync(tornLater.file, '{"type":"mess');
  const before = snapshot(vault.path);
  const { items } = await applyTitleSync(plan);
  assert.deepEqual(snapshot(vault.path), before);
  const causes = [
    /old format 1/,
    /old format 2/,
    /format 4 is newer/,
    /last line is unfinished/,
    /last line is unfinished/,
  ];
  causes.forEach((cause, index) =>
    assert.match(`${items[index].status} ${items[index].reason}`, RegExp(`^skipped .*${cause.source}`))
  );
});

Deno.test("the parent is the true last entry, however the file was saved", async () => {
  using vault = tempVault();
  const resaves = [
    (text: string) => text.trimEnd(),
    (text: string) => `${text.replaceAll("\n", "\r\n")}\r\n\r\n`,
    (text: string) => `${text}{"type":"message","id":"torn\n`,
    (text: string) => text.replace("Message m2", "x".repeat(3_000_000)),
  ];
  for (const resave of resaves) {
    const { file } = vault.pair(undefined, "T");
    const text = resave(readFileSync(file, "utf8"));
    writeFileSync(file, text);
    await sync(vault);
    const now = readFileSync(file, "utf8");
    assert.ok(now.startsWith(text));
    assert.equal(JSON.parse(now.trimEnd().split("\n").at(-1)!).parentId, "m2");
  }
});

Deno.test("the open session is named by its owner, not by an append", async () => {
  using vault = tempVault();
  const { file } = vault.pair(undefined, "T");
  const names: string[] = [];
  await applyTitleSync(await planTitleSync(vault.path), { openSession: { file, setName: (name) => names.push(name) } });
  assert.deepEqual([names, namesIn(file)], [["T"], []]);
});

Deno.test("progress is reported, and a signal stops the work", async () => {
  using vault = tempVault();
  const pairs = [vault.pair(undefined, "A"), vault.pair(undefined, "B")];
  const steps: string[] = [];
  const plan = await planTitleSync(vault.path, { onProgress: (done, total) => steps.push(`${done}/${total}`) });
  assert.deepEqual(steps, ["1/2", "2/2"]);
  const stop = new AbortController();
  await assert.rejects(applyTitleSync(plan, { signal: stop.signal, onProgress: () => stop.abort() }), {
    name: "AbortError",
  });
  assert.deepEqual(pairs.map(({ file }) => namesIn(file)), [["A"], []]);
});

Deno.test("progress shows only once a run is long", async () => {
  const lines: string[] = [];
  const report = createProgressReporter("Checking", (line) => lines.push(line));
  report(1, 5000);
  await waitFor(() => (report(1200, 5000), lines.length > 0));
  assert.deepEqual(lines, ["Checking 1,200 of 5,000…"]);
});

Deno.test("a plan is short, and each conflict says how to resolve it", async () => {
  using vault = tempVault();
  for (let index = 0; index < 40; index++) vault.pair(undefined, `Title ${index}`);
  const { file } = vault.pair("Mine\x1b[2J", "Theirs");
  const plan = await planTitleSync(vault.path);
  const lines = describePlan(plan).split("\n");
  assert.deepEqual([lines.length, lines[0], lines.at(-1)], [
    7,
    "Plan for 41 conversations: 40 Claudian → Pi, 1 in conflict.",
    "  … and 35 more",
  ]);
  assert.deepEqual(describeLeftovers(plan).split("\n"), [
    "To resolve a conflict, open its session and run /sync-title:",
    '  Pi "Mine", Claudian "Theirs"',
    `    pi --session '${file}'`,
  ]);
});
