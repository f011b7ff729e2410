import assert from "node:assert/strict";
import { appendFileSync, existsSync, mkdirSync, readdirSync, symlinkSync, utimesSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { applyPrune } from "../../features/trace/prune/apply_prune.ts";
import { planPrune } from "../../features/trace/prune/plan_prune.ts";
import { holdLease } from "../../features/trace/store/trace_liveness.ts";
import { jsonl, sessionText } from "../sessions/session_fixture.ts";
import { createTempFolder } from "../_support/mod.ts";

const DAY = 24 * 60 * 60 * 1000;
const traceText = (sessionId: string) => jsonl([{ type: "trace", version: 1, sessionId }]);
const names = (files: { file: string }[]) => files.map(({ file }) => basename(file, ".jsonl"));
const reasons = (files: { file: string; reason: string }[]) =>
  Object.fromEntries(files.map(({ file, reason }) => [basename(file, ".jsonl"), reason]));

function createProjects() {
  const folder = createTempFolder();
  return {
    ...folder,
    scope: { cwd: join(folder.path, "here"), folders: [join(folder.path, "sessions")] },
    trace: (id: string, text = traceText(id), project = "here") =>
      folder.write(`${project}/.pi-traces/${id}.jsonl`, text),
    session: (id: string, project: string) =>
      folder.write(`sessions/--p--/${id}.jsonl`, sessionText([], { id, cwd: join(folder.path, project) })),
  };
}

Deno.test("traces of all projects are picked by age, also those whose session is gone", async () => {
  using projects = createProjects();
  const session = projects.session("far", "其他 project");
  const age = (file: string, days: number) => utimesSync(file, new Date(), new Date(Date.now() - days * DAY));
  age(projects.trace("far", undefined, "其他 project"), 40);
  age(projects.trace("orphan", undefined, "其他 project"), 50);
  const recent = projects.trace("recent");
  age(recent, 29);
  assert.deepEqual(names((await planPrune(projects.scope)).traces), ["orphan", "far", "recent"]);
  const plan = await planPrune({ ...projects.scope, olderThanMs: 30 * DAY });
  assert.deepEqual(plan.traces.map(({ sessionId, hasSession }) => [sessionId, hasSession]), [
    ["orphan", false],
    ["far", true],
  ]);
  assert.deepEqual(await applyPrune(plan), { removed: plan.traces, kept: [], failed: [] });
  assert.deepEqual([plan.traces[0].file, plan.traces[1].file, recent, session].map(existsSync), [
    false,
    false,
    true,
    true,
  ]);
  await assert.rejects(planPrune({ ...projects.scope, olderThanMs: NaN }), /not a length of time/);
});

Deno.test("only a file that is wholly ours is picked", async () => {
  using projects = createProjects();
  const theirs = jsonl([{ type: "trace_header", schemaVersion: 1, sessionId: "x" }]);
  const folder = dirname(projects.trace("session", sessionText([])));
  projects.trace("theirs", theirs);
  projects.trace("resumed", theirs + traceText("resumed"));
  projects.trace("shared", traceText("shared") + jsonl([{ type: "call_started", schemaVersion: 1 }]));
  projects.trace("notes", "my notes\n");
  projects.trace("empty", "");
  projects.trace("copy", traceText("original"));
  projects.trace("ours", `${traceText("ours")}${jsonl([{ type: "value", value: { schemaVersion: 1 } }])}{"torn`);
  mkdirSync(join(folder, "folder.jsonl"));
  symlinkSync(projects.write("elsewhere/link.jsonl", traceText("link")), join(folder, "link.jsonl"));
  projects.session("link", "linked");
  mkdirSync(join(projects.path, "linked"));
  symlinkSync(join(projects.path, "elsewhere"), join(projects.path, "linked", ".pi-traces"), "junction");
  const { traces, kept } = await planPrune(projects.scope);
  assert.deepEqual(names(traces), ["ours"]);
  assert.deepEqual(reasons(kept), {
    ".pi-traces": "it is a link",
    copy: "it was copied or renamed",
    empty: "it is not a pi-logbook trace",
    folder: "it is not a file",
    link: "it is behind a link",
    notes: "it is not a pi-logbook trace",
    resumed: "pi-trace-viewer wrote to it",
    session: "it is a Pi session",
    shared: "pi-trace-viewer wrote to it",
    theirs: "pi-trace-viewer wrote to it",
  });
});

Deno.test("what changed after the plan was made stays", async () => {
  using projects = createProjects();
  const [opened, grown, swapped] = ["opened", "grown", "swapped", "idle"].map((id) => projects.trace(id));
  const plan = await planPrune(projects.scope);
  const release = holdLease(opened, "writer");
  appendFileSync(grown, "{}\n");
  projects.write(swapped, sessionText([]));
  const { removed, kept } = await applyPrune(plan).finally(release);
  assert.deepEqual([names(removed), reasons(kept)], [["idle"], {
    opened: "a running Pi may have it open",
    grown: "it was written to meanwhile",
    swapped: "it is a Pi session",
  }]);
  assert.equal(readdirSync(dirname(opened)).length, 3);
});
