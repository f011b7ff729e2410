import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { installTarball } from "../../scripts/packaging/install_tarball.ts";
import { copyShippedFiles } from "../../scripts/packaging/shipped_files.ts";
import {
  createHome,
  createTempFolder,
  type Home,
  installedPackage,
  PI_CLI,
  ROOT,
  runCli,
  runOrThrow,
  startPi,
} from "../_support/mod.ts";
import { serveFiles } from "../_support/serve_files.ts";

/** npm needs the user's own environment in order to reach their registry. */
const installingInto = (home: Home) => ({
  cwd: home.project,
  env: { ...process.env, PI_CODING_AGENT_DIR: home.agent, npm_config_prefer_offline: "true" },
});

const listedPackages = (home: Home) => JSON.parse(readFileSync(join(home.agent, "settings.json"), "utf8")).packages;

async function assertWorks(home: Home, args: string[] = []) {
  const pi = await startPi(home, { args });
  const commands = (await pi.send({ type: "get_commands" })).commands.map(({ name }) => name);
  for (const name of ["trace-view", "sync-title", "session-recap"]) assert.ok(commands.includes(name), name);
  await pi.prompt("Hello");
  await pi.prompt("/trace-view");
  const [url] = await pi.waitForNotice(/http:\/\/\S+/);
  assert.match(await (await fetch(url)).text(), /<script/);
  const { sessionId } = await pi.state();
  assert.deepEqual(await pi.stop(), { code: 0, stdout: "", stderr: "" });
  const calls = JSON.parse((await runCli(home, ["calls", sessionId, "--json"])).stdout);
  assert.deepEqual(calls.map(({ source }: { source: string }) => source), ["captured"]);
}

Deno.test("the installed tarball records and serves a session", async () => {
  await using home = await createHome({ load: "installed" });
  await assertWorks(home);
});

Deno.test("pi -e . works in the checkout", async () => {
  await using home = await createHome({ load: "bare" });
  await assertWorks(home, ["-e", ROOT]);
});

Deno.test("pi install works from a git URL, with no build and no second Pi", async () => {
  await using home = await createHome({ load: "bare" });
  using served = createTempFolder();
  const source = join(served.path, "source");
  copyShippedFiles(source);
  const git = (...args: string[]) => runOrThrow(["git", ...args], { cwd: source, env: home.env });
  await git("init");
  await git("add", ".");
  await git("-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "Add the package");
  await git("clone", "--bare", ".", "../owner/pi-logbook.git");
  await git("-C", "../owner/pi-logbook.git", "update-server-info");
  await using server = await serveFiles(served.path);

  await runOrThrow(["node", PI_CLI, "install", `${server.origin}/owner/pi-logbook.git`], installingInto(home));
  await assertWorks(home);
  const modules = join(home.agent, "git", "127.0.0.1", "owner", "pi-logbook", "node_modules");
  assert.ok(existsSync(join(modules, "hono")));
  assert.ok(!existsSync(join(modules, "@earendil-works", "pi-coding-agent")));
});

Deno.test("install-pi replaces another build of the same version, and outlives the checkout's files", async () => {
  await using home = await createHome({ load: "bare" });
  using older = createTempFolder();
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  older.write("package/package.json", { name: "pi-logbook", version });
  await runOrThrow(["tar", "-czf", `pi-logbook-${version}.tgz`, "package"], { cwd: older.path });
  await installTarball(join(older.path, `pi-logbook-${version}.tgz`), ["node", PI_CLI], home.agent);

  await runOrThrow(["deno", "task", "--config", join(ROOT, "deno.json"), "install-pi"], installingInto(home));
  const [source, ...others] = listedPackages(home);
  assert.deepEqual(others, []);
  assert.ok(source.includes(home.agent), source);
  assert.equal(readdirSync(join(home.agent, "pi-logbook-package")).length, 1);

  // Pi installs a listed package again when its files are gone.
  rmSync(join(home.agent, "npm", "node_modules"), { recursive: true });
  await runOrThrow(["node", PI_CLI, "install", source], installingInto(home));
  await assertWorks(home);

  await runOrThrow(["node", PI_CLI, "remove", "npm:pi-logbook"], installingInto(home));
  assert.deepEqual(listedPackages(home), []);
});

Deno.test("install-pi refuses to install beside an extension that it replaces", async () => {
  const packages = ["npm:pi-trace-viewer@0.1.0", "npm:other", { source: "npm:@pi-claudian/sync-title" }];
  await using home = await createHome({ load: "bare", settings: { packages } });
  await assert.rejects(
    runOrThrow(["deno", "task", "--config", join(ROOT, "deno.json"), "install-pi"], installingInto(home)),
    /First run:\n {2}pi remove npm:pi-trace-viewer@0.1.0\n {2}pi remove npm:@pi-claudian\/sync-title/,
  );
  assert.deepEqual(listedPackages(home), packages);
});

Deno.test("the tarball holds built files and their types, and nothing of development", async () => {
  const files = (await runOrThrow(["tar", "-tzf", (await installedPackage()).tarball])).trim().split("\n");
  for (const name of ["mod.js", "mod.d.ts", "cli.js", "LICENSE", "features/trace/server/viewer_worker.js"]) {
    assert.ok(files.includes(`package/${name}`), name);
  }
  assert.deepEqual(files.filter((file) => /^package\/(tests|scripts|web)\/|(?<!\.d)\.tsx?$/.test(file)), []);
});
