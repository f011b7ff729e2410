import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import process from "node:process";
import { runOrThrow } from "../support/start_process.ts";

/** Has a Pi install the tarball into an agent folder, and gives the source that its settings then list. */
export async function installTarball(tarball: string, pi: readonly string[], agentFolder: string): Promise<string> {
  // npm reads the tarball again whenever Pi installs anything, so it needs a lasting place. Its name holds its hash
  // because npm would keep the old files for a path and version that it has seen.
  const hash = createHash("sha256").update(readFileSync(tarball)).digest("hex").slice(0, 12);
  const folder = join(agentFolder, "pi-logbook-package");
  const name = `${basename(tarball, ".tgz")}-${hash}.tgz`;
  cpSync(tarball, join(folder, name));
  const source = `npm:pi-logbook@file:${join(folder, name)}`;
  const env = { ...process.env, PI_CODING_AGENT_DIR: agentFolder, npm_config_prefer_offline: "true" };
  await runOrThrow([...pi, "install", source], { cwd: folder, env });
  for (const older of readdirSync(folder)) if (older !== name && older.endsWith(".tgz")) rmSync(join(folder, older));
  return source;
}
