import { globSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import denoManifest from "../../deno.json" with { type: "json" };
import npmManifest from "../../package.json" with { type: "json" };
import { ROOT } from "../support/checkout.ts";
import { runOrThrow } from "../support/start_process.ts";
import { createTempFolder } from "../support/temp_folder.ts";
import { inlineImports } from "./inline_imports.ts";
import { copyShippedFiles, shippedFiles } from "./shipped_files.ts";

const BIN = "./cli.ts";
const built = (path: string, extension = ".js"): string => path.replace(/\.ts$/, extension);

/** The checkout's manifest, pointed at the built files and without what only development needs. */
function builtManifest(): object {
  const { devDependencies: _, scripts: __, pi, ...kept } = npmManifest;
  const exports = Object.entries(denoManifest.exports).map(([name, path]) => [
    name,
    { types: built(path, ".d.ts"), default: built(path) },
  ]);
  return {
    ...kept,
    exports: { ...Object.fromEntries(exports), "./package.json": "./package.json" },
    bin: { [npmManifest.name]: built(BIN) },
    pi: { ...pi, extensions: pi.extensions.map((path) => built(path)) },
  };
}

/** Builds the npm package into a folder, and gives the tarball's path. */
export async function buildTarball(destination: string): Promise<string> {
  using stage = createTempFolder();
  const cwd = stage.path;
  const files = shippedFiles();
  copyShippedFiles(cwd);
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"), "junction");

  // `deno pack` compiles only what the exports import, so the entries that Pi, Node and workers load become exports.
  const workers = files.filter((file) => file.endsWith("_worker.ts")).map((file) => `./${file.replaceAll("\\", "/")}`);
  const entries = [...Object.values(denoManifest.exports), BIN, ...npmManifest.pi.extensions, ...workers];
  const { name, version, license, compilerOptions } = denoManifest;
  stage.write("deno.json", {
    name,
    version,
    license,
    compilerOptions,
    exports: Object.fromEntries(entries.map((path, index) => [`./${index}`, path])),
    nodeModulesDir: "manual",
    lock: false,
    publish: { include: files },
  });
  const pack = ["pack", "--no-source-maps", "--allow-dirty", "--output", "modules.tgz"];
  await runOrThrow([Deno.execPath(), ...pack], { cwd });

  // Its manifest lacks `pi` and `bin` and makes Pi a dependency, and it copies unimported modules as they are.
  await runOrThrow(["tar", "-xzf", "modules.tgz"], { cwd });
  stage.write("package/package.json", builtManifest());
  for (const file of globSync("package/**/*.ts", { cwd })) if (!file.endsWith(".d.ts")) rmSync(join(cwd, file));
  await inlineImports(join(cwd, "package"), npmManifest.pi.extensions.map((path) => built(path)));
  mkdirSync(destination, { recursive: true });
  await runOrThrow(["npm", "pack", "--pack-destination", destination], { cwd: join(cwd, "package") });
  return join(destination, `${npmManifest.name}-${npmManifest.version}.tgz`);
}
