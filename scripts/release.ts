// Checks that a release is whole, and publishes it to JSR and npm unless --dry-run is given.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { VERSION } from "../cli/version.ts";
import denoManifest from "../deno.json" with { type: "json" };
import { errorMessage } from "../features/_shared/error_message.ts";
import npmManifest from "../package.json" with { type: "json" };
import { PACKAGE_CHECKS } from "./packaging/package_checks.ts";
import { versionFaults } from "./packaging/version_faults.ts";
import { createHome, installedPackage, ROOT, runCli, runOrThrow, startPi } from "./support/mod.ts";

async function step(name: string, work: () => unknown): Promise<void> {
  await work();
  console.log(`${name} ... ok`);
}

function checkVersions(): void {
  const versions = {
    "deno.json": denoManifest.version,
    "package.json": npmManifest.version,
    "cli/version.ts": VERSION,
  };
  const faults = versionFaults(versions, readFileSync(join(ROOT, "CHANGELOG.md"), "utf8"));
  if (faults.length > 0) throw new Error(`Cannot release: ${faults.join("; ")}`);
}

async function checkTarball(): Promise<void> {
  await using home = await createHome({ load: "installed" });
  const { stdout, stderr } = await runCli(home, ["--version"]);
  if (stdout.trim() !== VERSION) throw new Error(`Cannot release: the installed command printed "${stdout}${stderr}"`);
  const pi = await startPi(home);
  const loaded = (await pi.send({ type: "get_commands" })).commands.map(({ sourceInfo }) => sourceInfo.path);
  for (const entry of npmManifest.pi.extensions) {
    const built = join(entry.replace(/\.ts$/, ".js"));
    if (!loaded.some((path) => path.endsWith(built))) throw new Error(`Cannot release: Pi did not load "${built}"`);
  }
}

/** Both registries may ask the maintainer to sign in, so they get the terminal. */
async function publish(command: string, ...args: string[]): Promise<void> {
  const { success } = await new Deno.Command(command, { args: ["publish", ...args], cwd: ROOT }).spawn().status;
  if (!success) throw new Error(`Cannot release: "${command} publish" failed`);
}

try {
  const { values } = parseArgs({ args: Deno.args, options: { "dry-run": { type: "boolean" } } });
  await step("versions and changelog", checkVersions);
  for (const args of PACKAGE_CHECKS) {
    await step(`deno ${args.join(" ")}`, () => runOrThrow([Deno.execPath(), ...args], { cwd: ROOT }));
  }
  await step("the tarball installs, and Pi loads it", checkTarball);
  if (values["dry-run"]) {
    console.log(`Version ${VERSION} is ready. Nothing was published.`);
  } else {
    // JSR goes first, because it refuses a checkout with uncommitted changes.
    await publish(Deno.execPath());
    await publish("npm", (await installedPackage()).tarball);
  }
} catch (error) {
  console.error(errorMessage(error));
  Deno.exitCode = 1;
}
