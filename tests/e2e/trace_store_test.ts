import assert from "node:assert/strict";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { readTrace } from "../../features/trace/mod.ts";
import { API_KEY, createHome, type Home, runCli, runOrThrow, startPi } from "../_support/mod.ts";
import { assertSent, traced } from "../_support/traced.ts";
import { viewerAsker } from "./trace_support.ts";
import { header, jsonl } from "../sessions/session_fixture.ts";

const mode = (path: string) => (statSync(path).mode & 0o777).toString(8);
const tracesIn = (folder: string) => readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
const settings = (home: Home, content: string | object) => home.write(join(home.agent, "pi-logbook.json"), content);

Deno.test("secrets reach the provider but never the trace, and a password schema stays whole", async () => {
  const secrets = {
    configured: API_KEY,
    variable: "from-the-environment-81c2",
    login: "stored-by-login-77aa01",
    shaped: `ghp_${"a1B2".repeat(9)}`,
    url: "s3cretInUrl",
    argument: "correct-horse-9",
    cookie: "cookie-value-4411",
  };
  await using home = await createHome({
    env: { OTHER_API_KEY: secrets.variable },
    settings: { compaction: { keepRecentTokens: 1 } },
  });
  home.write(join(home.agent, "auth.json"), { elsewhere: { type: "api_key", key: secrets.login } });
  home.write(".env", `${secrets.configured} ${secrets.variable} ${secrets.login} postgres://app:${secrets.url}@db/app`);
  const parameters = { type: "object", properties: { password: { type: "string", description: "The password" } } };
  const pi = await startPi(home, {
    extensions: [`export default (pi) => pi.registerTool({ name: "login", label: "Login", description: "Logs in",
      parameters: ${
      JSON.stringify(parameters)
    }, execute: async () => ({ content: [{ type: "text", text: "In" }] }) });`],
  });
  home.provider.queue.push({
    headers: { "set-cookie": secrets.cookie },
    tools: [{ name: "read", arguments: { path: ".env" } }, {
      name: "login",
      arguments: { password: secrets.argument },
    }],
  }, { thinking: `It is ${secrets.shaped}`, text: `Your key is ${secrets.configured}` });
  await pi.prompt(`Use ${secrets.shaped}`);
  home.provider.queue.push({ status: 401, text: `Wrong key: ${secrets.configured}` });
  await pi.prompt("Again");
  await pi.send({ type: "compact", customInstructions: `Keep ${secrets.shaped}` });

  const { file, read } = await traced(home, pi);
  const text = readFileSync(file, "utf8");
  for (const [name, secret] of Object.entries(secrets)) {
    assert.ok(!text.includes(secret), `the ${name} secret is in the trace`);
    assert.ok(name === "cookie" || home.provider.requests[1].body.includes(secret), `the ${name} secret was not sent`);
  }
  const trace = read();
  const sent = Object.values(secrets).reduce(
    (body, secret) => body.replaceAll(secret, "#"),
    home.provider.requests[1].body,
  );
  assert.equal(JSON.stringify(trace.payload(2)).replace(/\[masked:[\w-]+\]/g, "#"), sent);
  assert.deepEqual(trace.context(2)!.tools.find(({ name }) => name === "login")!.parameters, parameters);
  const masked = trace.calls.reduce((sum, call) => sum + call.masked, 0);
  assert.match(await pi.command("/trace-view status"), new RegExp(` ${masked} secrets masked`));
});

Deno.test("a trace is private, ignored by git, and leaves no lease behind", async () => {
  await using home = await createHome();
  const git = (...args: string[]) => runOrThrow(["git", ...args], { cwd: home.project, env: home.env });
  await git("init", "-q");
  const pi = await startPi(home);
  const { file, id } = await traced(home, pi);
  assert.ok(!existsSync(dirname(file)), "nothing is made before the first call");
  await pi.prompt("Hello");
  const folder = dirname(file);
  assert.deepEqual([mode(folder), ...readdirSync(folder).map((name) => mode(join(folder, name)))], [
    "700",
    "600",
    "600",
    "600",
    "600",
  ]);
  assert.equal(await git("status", "--porcelain"), "");
  await pi.stop();
  assert.deepEqual(readdirSync(folder).sort(), [".gitignore", ".ignore", `${id}.jsonl`]);
});

Deno.test("a session id that is a path stays inside the trace folder, and is found again", async () => {
  await using home = await createHome();
  const session = home.write(join(home.path, "s.jsonl"), jsonl([header({ id: "x/../../y z", cwd: home.project })]));
  const pi = await startPi(home, { args: ["--session", session] });
  await pi.prompt("Hello");
  assert.deepEqual(readdirSync(home.project), [".pi-traces"]);
  assert.match(tracesIn(join(home.project, ".pi-traces")).join(), /^[\w-]+\.jsonl$/);
  assertSent(readTrace(session), home.provider.requests);
});

Deno.test("--no-session writes nothing and is viewable, also across off and on", async () => {
  await using home = await createHome();
  const pi = await startPi(home, { args: ["--no-session"] });
  await pi.prompt("Before the viewer");
  const viewer = await viewerAsker(pi);
  await pi.prompt("With the viewer");
  for (const number of [1, 2]) assert.deepEqual(await viewer.payload(number), home.provider.requests[number - 1].json);
  assert.match(await pi.command("/trace-view status"), /in memory only \(the session is not saved\)/);
  await pi.command("/trace-view off");
  await pi.command("/trace-view on");
  await pi.prompt("Afterwards");
  assert.deepEqual(await viewer.payload(3), home.provider.requests[2].json);
  await pi.stop();
  assert.deepEqual(readdirSync(home.project), []);
  assert.deepEqual(readdirSync(home.agent, { recursive: true }).filter((name) => String(name).endsWith(".jsonl")), []);
});

const OBSTACLES: Record<string, (home: Home, elsewhere: string) => void> = {
  "a file in the folder's place": (home) => home.write(".pi-traces", "mine"),
  "a link in the folder's place": (home, elsewhere) => symlinkSync(elsewhere, join(home.project, ".pi-traces")),
  "a link in the trace's place": (home, elsewhere) => {
    mkdirSync(join(home.project, ".pi-traces"));
    symlinkSync(join(elsewhere, "victim"), join(home.project, ".pi-traces", "fixed.jsonl"));
  },
  "a broken settings file": (home) => settings(home, '{"traceDir": '),
};

for (const [obstacle, place] of Object.entries(OBSTACLES)) {
  Deno.test(`${obstacle} gives one warning, and a trace in memory`, async () => {
    await using home = await createHome();
    const elsewhere = dirname(home.write(join(home.path, "elsewhere", "victim"), "untouched"));
    place(home, elsewhere);
    const pi = await startPi(home, { args: ["--session-id", "fixed"] });
    await pi.prompt("One");
    await pi.prompt("Two");
    assert.deepEqual(pi.notices.map(({ level }) => level), ["warning"]);
    assert.match(pi.notices[0].message, /(\.pi-traces|pi-logbook\.json).* kept in memory only/);
    assert.deepEqual(await (await viewerAsker(pi)).payload(2), home.provider.requests[1].json);
    assert.deepEqual([readdirSync(elsewhere), readFileSync(join(elsewhere, "victim"), "utf8")], [
      ["victim"],
      "untouched",
    ]);
  });
}

Deno.test("a trace that is removed starts again whole, and one that fails goes on in memory", async () => {
  await using home = await createHome();
  const pi = await startPi(home);
  await pi.prompt("One");
  const { file, read } = await traced(home, pi);
  rmSync(dirname(file), { recursive: true });
  await pi.prompt("Two");
  assert.deepEqual(read().calls.map((call) => call.source), ["reconstructed", "captured"]);
  assert.deepEqual([read().payload(2), pi.notices], [home.provider.requests[1].json, []]);

  const viewer = await viewerAsker(pi);
  await viewer.payload(2);
  rmSync(file);
  mkdirSync(file);
  await pi.prompt("Three");
  assert.equal(pi.notices.filter(({ level }) => level === "warning").length, 1);
  assert.deepEqual(await viewer.payload(3), home.provider.requests[2].json);
});

Deno.test("a trace that is moved away or saved over gets no more lines, and starts again whole", async () => {
  await using home = await createHome();
  const pi = await startPi(home);
  await pi.prompt("One");
  const { file, read } = await traced(home, pi);
  const trash = join(home.path, "trash.jsonl");
  renameSync(file, trash);
  const moved = readFileSync(trash, "utf8");
  await pi.prompt("Two");
  assert.equal(readFileSync(trash, "utf8"), moved);
  assert.deepEqual(read().payload(2), home.provider.requests[1].json);

  renameSync(home.write("saved.jsonl", moved), file);
  await pi.prompt("Three");
  assert.deepEqual(read().calls.map((call) => call.source), ["captured", "reconstructed", "captured"]);
  assert.deepEqual([read().payload(3), mode(file), pi.notices], [home.provider.requests[2].json, "600", []]);
});

Deno.test("traceDir moves the trace, and leaves a folder that holds other things as it is", async () => {
  await using home = await createHome();
  const notes = dirname(home.write(join(home.path, "notes", "todo.txt"), "mine"));
  const notesMode = mode(notes);
  const first = await startPi(home);
  await first.prompt("In the project");
  const { id, sessionFile, file } = await traced(home, first);
  await first.stop();
  const size = statSync(file).size;
  settings(home, '\ufeff{\r\n"traceDir": "~/traces/pi"\r\n}');
  const second = await startPi(home, { args: ["--session", sessionFile] });
  await second.prompt("Moved");
  const moved = join(home.path, "traces", "pi");
  assert.deepEqual([statSync(file).size, tracesIn(moved), mode(moved)], [size, [`${id}.jsonl`], "700"]);
  for (const index of [0, 1]) {
    const { stdout } = await runCli(home, ["show", id, `${index + 1}`, "--payload"], { cwd: home.path });
    assert.deepEqual(JSON.parse(stdout), home.provider.requests[index].json);
  }

  const third = await startPi(home, { args: ["--session-id", "third"], env: { PI_LOGBOOK_TRACE_DIR: notes } });
  await third.prompt("By the variable");
  await third.stop();
  assert.deepEqual([readdirSync(notes).sort(), mode(notes)], [["third.jsonl", "todo.txt"], notesMode]);
});

Deno.test("two projects that use one session id and one trace folder each list their own calls", async () => {
  await using home = await createHome();
  settings(home, { traceDir: "~/traces" });
  const other = dirname(home.write(join(home.path, "other", "a.txt"), "text"));
  const pis = await Promise.all(
    [home.project, other].map((cwd) => startPi(home, { cwd, args: ["--session-id", "main"] })),
  );
  for (const round of [1, 2]) for (const [index, pi] of pis.entries()) await pi.prompt(`Project ${index}, ${round}`);
  for (const [index, pi] of pis.entries()) {
    const { sessionFile } = await traced(home, pi);
    const copy = join(home.path, `copy${index}.jsonl`);
    appendFileSync(copy, readFileSync(sessionFile));
    for (const session of [sessionFile, copy]) {
      const calls: { source: string; prompt: string }[] = JSON.parse(
        (await runCli(home, ["calls", session, "--json"])).stdout,
      );
      assert.deepEqual(
        calls.map((call) => [call.source, call.prompt]),
        [1, 2].map((round) => ["captured", `Project ${index}, ${round}`]),
      );
    }
  }
});
