import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createHome, type Home, runCli, startPi } from "../_support/mod.ts";
import { traced } from "../_support/traced.ts";
import { message, type Row, sessionText, START, usage } from "../sessions/session_fixture.ts";
import { foreignCall, foreignLines } from "../trace/foreign_trace.ts";

const ANSWER = message("assistant", "Hi", {
  provider: "scripted",
  model: "scripted-model",
  api: "openai-completions",
  stopReason: "stop",
  timestamp: START + 1500,
  usage: { ...usage(0.25), input: 1200, cacheRead: 300 },
});
const writeSession = (home: Home, id: string, entries: Row[], more = "") =>
  home.write(
    join(home.agent, "sessions", "project", `2026_${id}.jsonl`),
    sessionText(entries, { id, cwd: home.project }) + more,
  );

Deno.test("calls and show read an untraced session, count its bad lines and leave it as it is", async () => {
  await using home = await createHome();
  const prompt = message("user", "Hello\n\x1b]0;title\x07\x1b[31m世界");
  const file = writeSession(
    home,
    "abc-1",
    [prompt, ANSWER, { type: "message", message: { role: "assistant" } }],
    "oops\n{",
  );
  const before = readFileSync(file, "utf8");
  assert.deepEqual(await runCli(home, ["calls", "ABC"]), {
    code: 0,
    stdout: `#  KIND   STATUS  SOURCE         MODEL              IN  CACHED  OUT     COST    TIME  ABOUT
1  agent  ok      reconstructed  scripted-model  1,500     300    1  $0.2500  500 ms  Hello 世界
2  agent  ok      reconstructed${" ".repeat(55)}Hello 世界
`,
    stderr: "Skipped 2 lines of the session: line 5 is not JSON, and more\n",
  });
  const json = async (...args: string[]) => JSON.parse((await runCli(home, args)).stdout);
  const { number, kind, status, source, model, usage } = (await json("calls", file, "--json"))[1];
  assert.deepEqual([number, kind, status, source, model, usage], [2, "agent", "ok", "reconstructed", null, null]);
  const context = await json("show", "abc-1", "1", "--context");
  assert.deepEqual([context.source, context.messages], ["reconstructed", [prompt.message]]);
  assert.deepEqual(await json("show", "abc-1", "#1", "--output"), ANSWER.message);
  assert.equal(readFileSync(file, "utf8"), before);

  writeSession(home, "empty", []);
  assert.deepEqual(await json("calls", "empty", "--json"), []);
  assert.equal((await runCli(home, ["calls", "empty"])).stdout, "The session has no model calls.\n");
});

Deno.test("calls and show name what is wrong, on stderr alone", async () => {
  await using home = await createHome();
  writeSession(home, "abc-1", [message("user", "Hello"), ANSWER]);
  writeSession(home, "abc-2", []);
  const cases: [string[], RegExp][] = [
    [["calls"], /SESSION/],
    [["calls", "abc"], /"abc" fits 2/],
    [["calls", "nothing"], /Cannot find session "nothing"/],
    [["calls", home.write("notes.txt", "Not a session\n")], /notes\.txt/],
    [["show", "abc-1", "1", "--payload"], /the call was not traced.*Try --context/],
    [["show", "abc-1", "0", "--context"], /Cannot find call 0: the session has call/],
    [["show", "abc-1", "1.5", "--context"], /Cannot find call "1.5"/],
    [["show", "abc-2", "1", "--context"], /the session has no calls/],
  ];
  for (const [args, cause] of cases) {
    const { code, stdout, stderr } = await runCli(home, args);
    assert.deepEqual([code === 0, stdout], [false, ""], args.join(" "));
    assert.match(stderr, cause);
    assert.doesNotMatch(stderr, /^\s+at /m);
  }
});

Deno.test("broken settings are named, and hide no trace in the project", async () => {
  await using home = await createHome();
  writeSession(home, "s1", [message("user", "Hello"), ANSWER]);
  home.write(".pi-traces/s1.jsonl", foreignLines(1.5, foreignCall("a", "e1", [], ANSWER.message)));
  const cases: [string, RegExp][] = [
    ["{", /JSON/],
    ["[]", /does not hold a JSON object/],
    ['{"traceDir": 5}', /"traceDir" must be a path, not 5/],
    ['{"tracedir": "x"}', /"tracedir" must be written "traceDir"/],
    ['{"traceEnabled": "no"}', /"traceEnabled" must be true or false, not "no"/],
  ];
  for (const [text, cause] of cases) {
    home.write(join(home.agent, "pi-logbook.json"), text);
    const { stdout, stderr } = await runCli(home, ["calls", "s1"]);
    assert.match(stdout, /imported/);
    assert.match(stderr, /^Cannot read ".*pi-logbook\.json": /);
    assert.match(stderr, cause);
  }
});

Deno.test("resuming a session that pi-trace-viewer traced keeps its calls, and so does a clone", async () => {
  await using home = await createHome();
  const prompt = message("user", "Hello");
  const session = writeSession(home, "s1", [prompt, ANSWER]);
  const left = foreignLines(1.5, [
    { type: "trace_header", sessionFile: session },
    ...foreignCall("a", "e1", [prompt.message], ANSWER.message),
  ]);
  const file = home.write(".pi-traces/s1.jsonl", `${left}{"type":"call_sta`);
  const pi = await startPi(home, { args: ["--session", session] });
  await pi.prompt("Resumed");
  assert.ok(readFileSync(file, "utf8").startsWith(left));
  await pi.send({ type: "clone" });
  for (const id of ["s1", (await traced(home, pi)).id]) {
    const json = async (...args: string[]) => JSON.parse((await runCli(home, args)).stdout);
    assert.deepEqual((await json("calls", id, "--json")).map((call: Row) => call.source), ["imported", "captured"]);
    assert.deepEqual(await json("show", id, "1", "--payload"), { model: "m", messages: [prompt.message] });
    assert.deepEqual(await json("show", id, "2", "--payload"), home.provider.requests[0].json);
  }
});
