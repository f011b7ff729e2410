import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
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

Deno.test("every example in the JSDoc and in docs/library.md runs", async () => {
  await using home = await playedDemo();
  const countExamples = (file: string) => readFileSync(file, "utf8").match(/^( \* )?```ts$/gm)?.length ?? 0;
  const files = [...shippedFiles().filter((file) => file.endsWith(".ts")), "docs/library.md"]
    .map((file) => join(ROOT, file)).filter(countExamples);
  const permissions = ["-R", "-E", "--allow-sys=homedir", `-W=${home.path}`, "-N=127.0.0.1"];
  const output = await runOrThrow(["deno", "test", "--doc", "-c", join(ROOT, "deno.json"), ...permissions, ...files], {
    cwd: home.project,
    env: { ...home.env, ...DENO_ENV },
  });
  assert.match(output, new RegExp(`ok \\| ${files.reduce((sum, file) => sum + countExamples(file), 0)} passed`));
});

browserTest("imported over HTTP, as from JSR, the library serves the viewer's page", async (page) => {
  await using home = await playedDemo();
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
  await using home = await playedDemo();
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
