import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { COMMANDS } from "../../cli/commands.ts";
import denoManifest from "../../deno.json" with { type: "json" };
import npmManifest from "../../package.json" with { type: "json" };
import { startDemo } from "../../scripts/demo/start_demo.ts";
import { LOST_RULE, SESSION_NAME } from "../../scripts/demo/story.ts";
import { copyShippedFiles, shippedFiles } from "../../scripts/packaging/shipped_files.ts";
import { DENO_ENV } from "../../scripts/support/checkout.ts";
import {
  browserTest,
  createTempFolder,
  type Home,
  installedPackage,
  ROOT,
  runOrThrow,
  startProcess,
  waitFor,
} from "../_support/mod.ts";
import { serveFiles } from "../_support/serve_files.ts";

/** A home with the finished session `demo`, whose project is also a Claudian vault. */
async function playedDemo() {
  const { home, pi, play } = await startDemo();
  await play();
  const { sessionFile } = await pi.state();
  await pi.stop();
  home.write(".claudian/sessions/conv-1-demo.meta.json", {
    id: "conv-1-demo",
    providerId: "pi",
    title: "",
    createdAt: 1,
    lastActivityAt: 2,
    sessionId: "demo",
    providerState: { sessionId: "demo", sessionFile },
  });
  return home;
}

let home: Home;
Deno.test.beforeAll(async () => void (home = await playedDemo()));
Deno.test.afterAll(async () => await home[Symbol.asyncDispose]());

const textOf = (file: string) => readFileSync(join(ROOT, file), "utf8");
const countExamples = (file: string) => textOf(file).match(/^( \* )?```ts$/gm)?.length ?? 0;

/** Each public function, with its source file and what docs/library.md says it needs. */
const FUNCTIONS = [...textOf("docs/library.md").matchAll(/^\| `\/(\w+)` +\| `(\w+)\(.*\| (\S.*?) +\|$/gm)]
  .map(([, subpath, name, needs]) => {
    const [, file] = new RegExp(`\\b${name}\\b[^;]* from "(.*)"`).exec(textOf(`features/${subpath}/mod.ts`)) ?? [];
    return { subpath, name, needs, file: join("features", subpath, file ?? name) };
  });

Deno.test("the library exports just what docs/library.md lists, each with its permissions and an example", async () => {
  for (const [subpath, entry] of Object.entries(denoManifest.exports)) {
    const listed = FUNCTIONS.filter((each) => subpath === "." || subpath === `./${each.subpath}`);
    assert.deepEqual(Object.keys(await import(`../../${entry}`)), listed.map(({ name }) => name).sort());
  }
  for (const { name, needs, file } of FUNCTIONS) {
    const declaration = new RegExp(`/\\*\\*((?:(?!\\*/)[^])*)\\*/\\nexport (?:async )?function\\*? ${name}\\(`);
    const jsDoc = declaration.exec(textOf(file))![1].replaceAll("\n *", "");
    assert.match(jsDoc, new RegExp(`@example.*${name}\\(`));
    assert.match(jsDoc, /needs .*permission/i, name);
    assert.equal(/needs no permission/i.test(jsDoc), needs === "Nothing", name);
    assert.equal(/write permission/.test(jsDoc), needs.includes("write"), name);
  }
});

Deno.test("every example in the JSDoc and in docs/library.md runs, with only the permissions stated", async () => {
  // The checkout's own settings hide Deno's types, which the examples need.
  using copy = createTempFolder();
  copyShippedFiles(copy.path);
  symlinkSync(join(ROOT, "node_modules"), join(copy.path, "node_modules"), "junction");
  copy.write("docs/library.md", textOf("docs/library.md"));
  const { name, exports } = denoManifest;
  const config = copy.write("deno.json", { name, exports, nodeModulesDir: "manual", lock: false });
  const read = [`-R=${home.path}`, "-S=homedir"];
  const [variables, write] = ["-E=PI_*", `-W=${home.path}`];
  const needing = (pattern: RegExp) => FUNCTIONS.filter(({ needs }) => pattern.test(needs)).map(({ file }) => file);
  const groups = [
    [needing(/^(Read|Nothing)$/), [...read, variables]],
    [needing(/all variables/), [...read, "-E"]],
    [["docs/library.md"], [...read, variables, write, "-N=127.0.0.1"]],
    [needing(/write/), [...read, variables, write]],
  ];
  const withExamples = shippedFiles().filter((file) => file.endsWith(".ts") && countExamples(file));
  assert.deepEqual(withExamples, FUNCTIONS.map(({ file }) => file).sort());
  for (const [files, permissions] of groups) {
    const args = [
      "--doc",
      "--cached-only",
      "-c",
      config,
      ...permissions,
      ...files.map((file) => join(copy.path, file)),
    ];
    const output = await runOrThrow(["deno", "test", ...args], {
      cwd: home.project,
      env: { ...home.env, ...DENO_ENV },
    });
    assert.match(output, new RegExp(`ok \\| ${files.reduce((sum, file) => sum + countExamples(file), 0)} passed`));
  }
});

browserTest("imported over HTTP, as from JSR, the library serves the viewer's page", async (page) => {
  using registry = createTempFolder();
  copyShippedFiles(registry.path);
  await using server = await serveFiles(registry.path);
  // JSR rewrites bare specifiers in this way when it publishes.
  const imports = Object.entries(npmManifest.dependencies).map(([name, range]) => [name, `npm:${name}@${range}`]);
  const config = home.write(join(home.path, "consumer", "deno.json"), { imports: Object.fromEntries(imports) });
  const script = home.write(
    join(home.path, "consumer", "main.ts"),
    `import { createViewer, findSession } from "${server.origin}/mod.ts";
const viewer = createViewer();
const onListen = ({ port }) => console.log("http://127.0.0.1:" + port + viewer.path(findSession("demo")));
Deno.serve({ hostname: "127.0.0.1", port: 0, onListen }, viewer.fetch);`,
  );
  const empty = join(home.path, "empty");
  mkdirSync(empty);
  const permissions = [`-R=${home.path}`, "-E=PI_*", "--ignore-env", "-S=homedir", "-N=127.0.0.1", "-I=127.0.0.1"];
  await using consumer = startProcess(
    [Deno.execPath(), "run", "--no-prompt", `--reload=${server.origin}`, "-c", config, ...permissions, script],
    { cwd: empty, env: { ...process.env, PI_CODING_AGENT_DIR: home.agent } },
  );
  const [url] = await waitFor(() => /http:\S+(?=\n)/.exec(consumer.output.stdout), () => consumer.output.stderr);
  await page.goto(url);
  await page.getByText(SESSION_NAME).first().waitFor();
});

Deno.test("in an empty Node 20 project, the tarball has its types, its library and its command, and no Pi", async () => {
  using project = createTempFolder();
  const cwd = project.path;
  project.write("package.json", { type: "module" });
  await runOrThrow(["npm", "install", "--prefer-offline", "--no-audit", (await installedPackage()).tarball], { cwd });
  assert.ok(!existsSync(join(cwd, "node_modules", "@earendil-works")));

  const entries = Object.keys(denoManifest.exports).map((path) => `pi-logbook${path.slice(1)}`);
  project.write(
    "main.ts",
    `${entries.map((entry, index) => `export * as entry${index} from "${entry}";`).join("\n")}
import { findSession, readTrace } from "pi-logbook";
// @ts-expect-error: a path is a string, so the types are real.
const path: number = findSession("demo");
const source: string = readTrace(findSession("demo")).calls[0].source;
console.log(source);`,
  );
  const tsc = join(ROOT, "node_modules", "typescript", "bin", "tsc");
  await runOrThrow(["node", tsc, "--strict", "--module", "nodenext", "--target", "es2022", "main.ts"], { cwd });

  const findNode = ["npx", "--yes", "--prefer-offline", "--package", "node@20", "--", "node", "-p", "process.execPath"];
  const node = (await runOrThrow(findNode, { cwd })).trim();
  const place = { cwd: home.project, env: home.env };
  assert.match(await runOrThrow([node, "--version"]), /^v20\./);
  assert.equal(await runOrThrow([node, join(cwd, "main.js")], place), "captured\n");
  const onDeno = [Deno.execPath(), "run", "--cached-only", "-R", "-E=PI_*", "-S=homedir", join(cwd, "main.ts")];
  assert.equal(await runOrThrow(onDeno, { ...place, env: { ...home.env, ...DENO_ENV } }), "captured\n");

  const bin = join(cwd, "node_modules", ".bin", "pi-logbook");
  assert.equal(await runOrThrow([bin, "--version"], place), `${npmManifest.version}\n`);
  const runs: Record<string, string[]> = {
    calls: ["demo"],
    show: ["demo", "1", "--payload"],
    diff: ["demo", "1", "2"],
    cache: ["demo"],
    find: ["demo", LOST_RULE],
    stats: ["demo"],
    search: [LOST_RULE],
    export: ["demo"],
    prune: ["--older-than", "1h"],
    recap: ["demo"],
    "sync-all": ["--dry-run"],
  };
  assert.deepEqual([...COMMANDS.keys()].filter((name) => !(name in runs)), ["view"]);
  for (const [name, args] of Object.entries(runs)) await runOrThrow([node, bin, name, ...args], place);
  await using view = startProcess([node, bin, "view", "--port", "0", "--no-open"], place);
  const [url] = await waitFor(() => /http:\S+(?=\n)/.exec(view.output.stdout), () => view.output.stderr);
  assert.match(await (await fetch(url)).text(), /<script/);
});
