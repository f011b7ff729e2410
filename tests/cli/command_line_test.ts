import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { COMMANDS } from "../../cli/commands.ts";
import { parseCommandLine } from "../../cli/parse_command_line.ts";
import { VERSION } from "../../cli/version.ts";
import { message, sessionText } from "../sessions/session_fixture.ts";
import { createHome, ROOT, runCli, startCli } from "../_support/mod.ts";

const textOf = async (...args: string[]) => (await parseCommandLine(args) as { text: string }).text;

Deno.test("the help lists every command, and each command's help names all its options", async () => {
  for (const [name, { load }] of COMMANDS) {
    assert.match(await textOf("--help"), new RegExp(`^  ${name} `, "m"));
    const help = await textOf(name, "--help");
    assert.ok(help.startsWith(`Usage: pi-logbook ${name} `));
    assert.equal(await textOf("help", name), help);
    for (const option of Object.keys((await load()).command.options)) assert.ok(help.includes(`--${option}`), option);
  }
});

Deno.test("docs/cli.md gives each command's usage", async () => {
  const page = readFileSync(join(ROOT, "docs", "cli.md"), "utf8").replaceAll("\\|", "|");
  for (const [name, { load }] of COMMANDS) {
    assert.ok(page.includes(`\`${name} ${(await load()).command.usage}\``), name);
  }
});

Deno.test("wrong usage exits with 2 and a failure with 1, each with its cause on stderr", async () => {
  await using home = await createHome();
  assert.deepEqual(await runCli(home, ["--version"]), { code: 0, stdout: `${VERSION}\n`, stderr: "" });
  const cases: [string[], number, RegExp][] = [
    [[], 2, /No command given/],
    [["constructor"], 2, /Unknown command "constructor"/],
    [["\x1b[31mred"], 2, /Unknown command "red"/],
    [["search"], 2, /Too few arguments\nUsage: pi-logbook search/],
    [["search", "a", "--nope"], 2, /Unknown option '--nope'\. Put -- before an argument that starts with a dash\n/],
    [["show", "a", "1"], 2, /exactly one of --payload, --context and --output\nUsage/],
    [["show", "a", "1", "--payload", "--output"], 2, /exactly one of/],
    [["show", "a", "1", "--output", "--json"], 1, /Cannot find/],
    [["calls", home.write("t.jsonl", '{"type":"trace","version":1,"sessionId":"abc"}\n')], 1, /is a trace.* id, abc/],
    [["prune", "extra"], 2, /Unexpected argument "extra"/],
    [["search", " "], 1, /^pi-logbook: Cannot search: the text is empty\n$/],
  ];
  for (const [args, code, cause] of cases) {
    const result = await runCli(home, args);
    assert.deepEqual([result.code, result.stdout], [code, ""]);
    assert.match(result.stderr, cause);
  }
});

Deno.test("a reader that closes the pipe early is no failure", async () => {
  await using home = await createHome();
  home.write(`${home.agent}/sessions/--a--/s.jsonl`, sessionText(Array(20_000).fill(message("user", "needle in hay"))));
  const { child, exited } = startCli(home, ["search", "needle", "--all"]);
  child.stdout.once("data", () => child.stdout.destroy());
  const { code, stderr } = await exited;
  assert.deepEqual([code, stderr], [0, ""]);
});
