import { createHash } from "node:crypto";
import { existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildTarball } from "../packaging/build_tarball.ts";
import { installTarball } from "../packaging/install_tarball.ts";
import { shippedFiles } from "../packaging/shipped_files.ts";
import { CACHE_FOLDER, PI_CLI, ROOT } from "./checkout.ts";
import { createTempFolder } from "./temp_folder.ts";

/** The package as Pi installed it from the tarball. */
export interface InstalledPackage {
  tarball: string;
  /** The `npm` folder of the agent folder that it went into. */
  npmFolder: string;
  /** Its entry in Pi's `packages` setting. */
  source: string;
  bin: string;
}

interface Build extends InstalledPackage {
  sourceHash: string;
  folder: string;
}

/** Older builds stay for a while, because a demo or a test may still be running one. */
const BUILDS_KEPT = 4;

function hashSource(): string {
  const hash = createHash("sha256");
  const recipe = ["package.json", "deno.json", ...globSync("scripts/packaging/*", { cwd: ROOT })];
  for (const file of [...shippedFiles(), ...recipe]) hash.update(file).update(readFileSync(join(ROOT, file)));
  return hash.digest("hex");
}

async function build(sourceHash: string): Promise<Build> {
  // Outside the checkout, whose node_modules would hide a missing dependency.
  using untilBuilt = new DisposableStack();
  const folder = untilBuilt.use(createTempFolder()).path;
  const tarball = await buildTarball(folder);
  const source = await installTarball(tarball, ["node", PI_CLI], folder);
  untilBuilt.move();
  const npmFolder = join(folder, "npm");
  return {
    sourceHash,
    folder,
    tarball,
    source,
    npmFolder,
    bin: join(npmFolder, "node_modules", "pi-logbook", "cli.js"),
  };
}

async function findOrBuild(): Promise<InstalledPackage> {
  mkdirSync(CACHE_FOLDER, { recursive: true });
  const index = join(CACHE_FOLDER, "builds.json");
  using lock = await Deno.open(index, { create: true, write: true });
  await lock.lock(true);
  const builds: Build[] = JSON.parse(readFileSync(index, "utf8") || "[]");
  const sourceHash = hashSource();
  const known = builds.find((each) => each.sourceHash === sourceHash && existsSync(each.bin));
  if (known) return known;
  builds.unshift(await build(sourceHash));
  for (const { folder } of builds.splice(BUILDS_KEPT)) rmSync(folder, { recursive: true, force: true });
  writeFileSync(index, JSON.stringify(builds));
  return builds[0];
}

let current: Promise<InstalledPackage> | undefined;

/** Builds and installs the package once for each state of its source, however many processes ask. */
export function installedPackage(): Promise<InstalledPackage> {
  return current ??= findOrBuild();
}
