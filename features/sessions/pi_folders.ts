import { homedir } from "node:os";
import { join, resolve } from "node:path";
import process from "node:process";
import { readJsonFile } from "../_shared/read_json_file.ts";

/** A path from a setting, made absolute as Pi does it: `~` is the home folder, and the rest is relative to `cwd`. */
export function resolveUserPath(path: string, cwd: string = process.cwd()): string {
  return /^~($|[\\/])/.test(path) ? join(homedir(), path.slice(1)) : resolve(cwd, path);
}

/** Pi's agent folder, `~/.pi/agent` by default. */
export function agentFolder(): string {
  return resolveUserPath(process.env.PI_CODING_AGENT_DIR || "~/.pi/agent");
}

function sessionDirSetting(settingsPath: string): unknown {
  try {
    return readJsonFile(settingsPath)?.sessionDir;
  } catch {
    // Pi reports its broken settings itself and carries on with the defaults.
    return undefined;
  }
}

/** Every folder where Pi's environment or settings put sessions, as seen from the project `cwd`. */
export function sessionFolders(cwd: string = process.cwd()): string[] {
  const candidates = [
    process.env.PI_CODING_AGENT_SESSION_DIR,
    sessionDirSetting(join(cwd, ".pi", "settings.json")),
    sessionDirSetting(join(agentFolder(), "settings.json")),
    join(agentFolder(), "sessions"),
  ];
  return [...new Set(candidates.flatMap((path) => typeof path === "string" && path ? resolveUserPath(path, cwd) : []))];
}
