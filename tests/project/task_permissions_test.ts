import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { COMMANDS } from "../../cli/commands.ts";
import manifest from "../../deno.json" with { type: "json" };
import { DENO_ENV } from "../../scripts/support/checkout.ts";
import { createHome, type Home, ROOT, runProcess, startTerminal, terminalTest } from "../_support/mod.ts";

const WRITERS = ["export", "prune", "sync-all"];
const MASKERS = ["export", "view"];

// Stands in for every subcommand, under the real tasks and launcher, and reports what it is allowed to do.
const PROBE = `
import { writeFileSync } from "node:fs";
import process from "node:process";
import { confirm } from "../features/_shared/confirm.ts";
const granted = (descriptor) => Deno.permissions.querySync(descriptor).state === "granted";
const canWrite = (path) => { try { writeFileSync(path, ""); return true; } catch { return false; } };
const command = {
  usage: "", help: "", arity: [0, 9],
  options: { allow: { type: "string" }, ask: { type: "boolean" }, flood: { type: "boolean" }, "no-open": { type: "boolean" } },
  writes: ({ values }) => values.allow ? [values.allow] : [],
  async run({ positionals, values }) {
    if (values.ask) return await confirm("Go on?") ? 7 : 8;
    if (values.flood) return void process.stdout.write("x".repeat(3_000_000));
    console.log(JSON.stringify({
      written: positionals.filter(canWrite),
      loopback: granted({ name: "net", host: "127.0.0.1" }),
      anyHost: granted({ name: "net" }),
      run: granted({ name: "run" }),
      ffi: granted({ name: "ffi" }),
      variables: ["PI_CODING_AGENT_DIR", "PI_LOGBOOK_TRACE_DIR", "SOME_API_KEY"].filter((name) => process.env[name]),
    }));
    return 3;
  },
};
export const COMMANDS = new Map(${
  JSON.stringify([...COMMANDS.keys()])
}.map((name) => [name, { load: () => ({ command }) }]));
`;

async function createProbe() {
  const env = { ...DENO_ENV, PI_CODING_AGENT_DIR: "a", PI_LOGBOOK_TRACE_DIR: "b", SOME_API_KEY: "c" };
  const home = await createHome({ load: "bare", env, projectName: "my 项目" });
  for (const folder of ["cli", "features/_shared", "scripts/launcher"]) {
    cpSync(join(ROOT, folder), join(home.path, "checkout", folder), { recursive: true });
  }
  home.write(join(home.path, "checkout/cli/commands.ts"), PROBE);
  home.write(join(home.path, "checkout/deno.json"), { tasks: manifest.tasks });
  mkdirSync(join(home.project, "mine"));
  return home;
}

const task = (
  home: Home,
  ...args: string[]
) => ["deno", "task", "-q", "-c", join(home.path, "checkout/deno.json"), ...args];
const run = (home: Home, ...args: string[]) => runProcess(task(home, ...args), { cwd: home.project, env: home.env });

Deno.test("each subcommand's task is refused all that it does not need", async () => {
  await using home = await createProbe();
  for (const name of COMMANDS.keys()) {
    const { code, stdout, stderr } = await run(home, name, "--allow", "mine", "mine/a", "other", "mine/../b", "mine2");
    assert.deepEqual({ name, code, stderr }, { name, code: 3, stderr: "" });
    assert.deepEqual(JSON.parse(stdout), {
      written: WRITERS.includes(name) ? ["mine/a"] : [],
      loopback: name === "view",
      anyHost: false,
      run: false,
      ffi: false,
      variables: ["PI_CODING_AGENT_DIR", "PI_LOGBOOK_TRACE_DIR", ...MASKERS.includes(name) ? ["SOME_API_KEY"] : []],
    }, name);
  }
  assert.ok(existsSync(join(home.project, "mine", "a")), "relative paths start where the command was typed");
});

Deno.test("a run that names no path to write can write nothing", async () => {
  await using home = await createProbe();
  assert.deepEqual(JSON.parse((await run(home, "prune", "mine/a")).stdout).written, []);
});

Deno.test("a new file behind a linked folder is writable by both of its names", async () => {
  await using home = await createProbe();
  symlinkSync("mine", join(home.project, "link"));
  const { stdout } = await run(home, "export", "--allow", "link/new", "link/new", "mine/new", "link/other");
  assert.deepEqual(JSON.parse(stdout).written, ["link/new", "mine/new"]);
});

Deno.test("a narrowed command delivers long output whole, and stops quietly when its reader does", async () => {
  await using home = await createProbe();
  const args = ["export", "--allow", "mine", "--flood"];
  assert.equal((await run(home, ...args)).stdout.length, 3_000_000);
  const piped = ["bash", "-c", 'set -o pipefail; "$@" | head -c 2', "bash", ...task(home, ...args)];
  assert.deepEqual(await runProcess(piped, { cwd: home.project, env: home.env }), {
    code: 0,
    stdout: "xx",
    stderr: "",
  });
  assert.equal((await run(home, "export", "--bogus")).code, 2);
});

terminalTest("a narrowed command can still ask for confirmation", async () => {
  await using home = await createProbe();
  for (const [keys, code] of [[["y", "Enter"], 7], [["C-c"], 8]] as const) {
    const terminal = await startTerminal(home, task(home, "sync-all", "--allow", "mine", "--ask"));
    await terminal.waitForText("Go on? [y/N]");
    await terminal.press(...keys);
    await terminal.waitForText(`[exited with ${code}]`);
  }
});

Deno.test("docs/cli.md gives the permissions of every task", () => {
  const page = readFileSync(join(ROOT, "docs", "cli.md"), "utf8");
  const table = page.slice(page.indexOf("## Permissions"));
  assert.deepEqual(Object.keys(manifest.tasks).filter((name) => !table.includes(`\`${name}\``)), []);
});
