import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { planTitleSync } from "../../features/titles/mod.ts";
import { DEVICE, linkTo, OTHER_DEVICE, snapshot, tempVault, vaultAt } from "./vault_fixture.ts";

async function planned(vault: { path: string }) {
  return (await planTitleSync(vault.path)).items.map(({ status, title }) => `${status} ${title}`);
}

Deno.test("a plan covers both layouts and every row of the table, and writes nothing", async () => {
  using vault = tempVault();
  vault.pair(undefined, "Top");
  vault.pair("Mine", "");
  vault.pair("Same", "Same");
  vault.pair("Mine", "Theirs");
  vault.pair(undefined, "Placeholder", { titleGenerationStatus: "pending" });
  vault.pair("", "Cleared", { titleGenerationStatus: "failed" });
  vault.meta({ title: "Never sent" });
  vault.pair(undefined, "Device", {}, DEVICE);
  const before = snapshot(vault.path);
  assert.deepEqual(await planned(vault), [
    "to-pi Top",
    "to-claudian ",
    "in-sync Same",
    "conflict Theirs",
    "waiting Placeholder",
    "to-pi Cleared",
    "waiting Never sent",
    "to-pi Device",
  ]);
  assert.deepEqual(snapshot(vault.path), before);
});

Deno.test("a pending status that a crash left does not hold the title back", async () => {
  using vault = tempVault();
  const { meta } = vault.pair(undefined, "Fallback", { titleGenerationStatus: "pending" });
  utimesSync(meta, new Date(), new Date(Date.now() - 121_000));
  assert.deepEqual(await planned(vault), ["to-pi Fallback"]);
});

Deno.test("the vault is the nearest one upward, through symlinks too", async () => {
  using vault = tempVault();
  const inner = vaultAt(join(vault.path, "inner"));
  for (const folder of [vault.path, inner.path]) mkdirSync(join(folder, "a", "b"), { recursive: true });
  symlinkSync(join(vault.path, "a"), join(vault.outside, "link"));
  assert.equal((await planTitleSync(join(inner.path, "a", "b"))).vault, inner.path);
  assert.equal((await planTitleSync(join(vault.outside, "link", "b"))).vault, vault.path);
  await assert.rejects(planTitleSync(vault.outside), /nor a folder above it has \.claudian\/sessions/);
  await assert.rejects(planTitleSync(join(vault.path, "typo")), /no such folder/);
});

Deno.test("other providers, misnamed copies and side files are ignored", async () => {
  using vault = tempVault();
  vault.pair(undefined, "Claude", { providerId: "claude" });
  vault.pair(undefined, "Default provider", { providerId: undefined });
  const { meta } = vault.pair(undefined, "Real", { id: "no-prefix" });
  vault.write(vault.at("no-prefix (conflicted copy).meta.json"), readFileSync(meta));
  for (
    const name of ["x.inputs.json", "x.meta.json.sync-tmp", ".claudian-1.tmp", "._x.meta.json", "devices/.DS_Store"]
  ) {
    vault.write(vault.at(name), "{");
  }
  assert.deepEqual(await planned(vault), ["to-pi Real"]);
});

Deno.test("a session is found by either id, by a path in either place, or by its file alone", async () => {
  using vault = tempVault();
  const link = join(vault.outside, "link");
  symlinkSync(vault.path, link);
  const forms: ((session: { id: string; file: string }) => Record<string, unknown>)[] = [
    ({ id }) => ({ sessionId: id }),
    ({ id }) => ({ sessionId: null, providerState: { sessionId: id } }),
    ({ file }) => ({ sessionId: file }),
    ({ file }) => ({ providerState: { sessionId: file } }),
    ({ file }) => ({ providerState: { sessionFile: file.replace(vault.path, link) } }),
    ({ file }) => ({ providerState: { sessionFile: file.slice(vault.path.length + 1) } }),
    ({ file }) => ({ sessionId: "stale", providerState: { sessionFile: file } }),
    ({ id }) => ({ sessionId: id, providerState: { sessionFile: vault.session().file } }),
    ({ id, file }) => ({ sessionId: id, providerState: { sessionFile: `C:\\Users\\李 明\\.pi\\${basename(file)}` } }),
  ];
  const files = forms.map((form) => {
    const session = vault.session();
    vault.meta({ title: "T", ...form(session) });
    return session.file;
  });
  assert.deepEqual((await planTitleSync(link)).items.map(({ session }) => session?.file), files);
});

Deno.test("a fork's parent and a detached session are never matched", async () => {
  using vault = tempVault();
  const { id, file } = vault.session();
  const forkSource = { sessionId: id, resumeAt: "m1" };
  vault.meta({ title: "A", providerState: { forkSource, forkSourceSessionFile: file } });
  vault.meta({ title: "B", sessionId: id, providerState: { forkSource, sessionFile: file } });
  vault.meta({ title: "C", sessionId: id, providerState: { parentSession: file } });
  vault.meta({ title: "D", providerState: { previousSessions: [{ sessionId: id, sessionFile: file }] } });
  assert.deepEqual((await planTitleSync(vault.path)).items.map(({ session }) => session), Array(4).fill(undefined));
});

Deno.test("deletion markers hide the meta in their own folder", async () => {
  using vault = tempVault();
  const session = linkTo(vault.session());
  vault.meta({ id: "c", title: "Top", ...session });
  vault.meta({ id: "c", title: "Device", ...session }, DEVICE);
  assert.deepEqual(await planned(vault), ["to-pi Device"]);
  vault.write(vault.at("c.deleted.json", DEVICE), "{}");
  assert.deepEqual(await planned(vault), ["to-pi Top"]);
  vault.write(vault.at("c.deleted.json"), "{}");
  assert.deepEqual(await planned(vault), []);
});

Deno.test("an assignment marker picks one device, and a malformed one hides all", async () => {
  using vault = tempVault();
  const session = linkTo(vault.session());
  vault.meta({ id: "c", title: "Top", ...session });
  vault.meta({ id: "c", title: "Newer", lastActivityAt: 9, ...session }, DEVICE);
  vault.meta({ id: "c", title: "Assigned", ...session }, OTHER_DEVICE);
  assert.deepEqual(await planned(vault), ["to-pi Newer"]);
  vault.write(
    vault.at("c.assigned.json"),
    JSON.stringify({ schemaVersion: 1, conversationId: "c", deviceKey: OTHER_DEVICE }),
  );
  assert.deepEqual(await planned(vault), ["to-pi Assigned"]);
  vault.write(vault.at("c.assigned.json"), "{");
  assert.deepEqual(await planned(vault), []);
});

Deno.test("another machine's copy loses to one whose session is here", async () => {
  using vault = tempVault();
  const session = linkTo(vault.session());
  const elsewhere = linkTo({ id: "elsewhere", file: "C:\\sessions\\t_elsewhere.jsonl" });
  vault.meta({ id: "c", title: "Laptop", lastActivityAt: 9, ...elsewhere }, DEVICE);
  assert.deepEqual(await planned(vault), ["missing Laptop"]);
  vault.meta({ id: "c", title: "Top", ...session });
  assert.deepEqual(await planned(vault), ["to-pi Top"]);
  vault.meta({ id: "c", title: "Here", ...session }, OTHER_DEVICE);
  assert.deepEqual(await planned(vault), ["to-pi Here"]);
});

Deno.test("of two conversations on one session, the latest is synced", async () => {
  using vault = tempVault();
  const session = linkTo(vault.session());
  for (const lastActivityAt of [1, 3, 2]) vault.meta({ title: `At ${lastActivityAt}`, lastActivityAt, ...session });
  assert.deepEqual(await planned(vault), ["skipped At 1", "to-pi At 3", "skipped At 2"]);
});

Deno.test("a half-written meta is waited for, and never replaced by an older copy", async () => {
  using vault = tempVault();
  const { meta, ...session } = vault.pair(undefined, "New", { id: "c" }, DEVICE);
  vault.meta({ id: "c", title: "Old", ...linkTo(session) });
  const whole = readFileSync(meta);
  writeFileSync(meta, whole.subarray(0, 30));
  assert.deepEqual(await planned(vault), ["failed "]);
  writeFileSync(meta, whole.subarray(0, 40));
  setTimeout(() => writeFileSync(meta, whole));
  assert.deepEqual(await planned(vault), ["to-pi New"]);
});

Deno.test("missing and unreadable files are named, and stop nothing", async () => {
  using vault = tempVault();
  rmSync(vault.pair(undefined, "Gone").file);
  writeFileSync(vault.pair(undefined, "Note").file, "# A note\n");
  writeFileSync(vault.pair("Mine", "Empty").file, "");
  vault.pair(undefined, "Fine", {}, OTHER_DEVICE);
  // A link to itself cannot be listed even by root.
  symlinkSync(DEVICE, vault.at("", DEVICE));
  const { items } = await planTitleSync(vault.path);
  assert.deepEqual(items.map(({ status }) => status), ["failed", "missing", "failed", "failed", "to-pi"]);
  const causes = [
    /Cannot list .*device-a/,
    /Cannot find the session .*jsonl/,
    /line 1 is not JSON/,
    /missing or empty/,
  ];
  causes.forEach((cause, index) => assert.match(items[index].reason!, cause));
});
