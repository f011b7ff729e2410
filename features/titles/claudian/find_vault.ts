import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** The folder of a vault's conversations. */
export function metaFolder(vault: string): string {
  return join(vault, ".claudian", "sessions");
}

function nearestVault(folder: string): string | undefined {
  // Only the native call expands Windows' short names, and watching a path with one aborts the process.
  if (existsSync(metaFolder(folder))) return realpathSync.native(folder);
  return dirname(folder) === folder ? undefined : nearestVault(dirname(folder));
}

/** The real path of the nearest folder with `.claudian/sessions`, from `start` upward. */
export function findVault(start: string): string | undefined {
  const named = resolve(start);
  const vault = nearestVault(named);
  if (vault || !existsSync(start)) return vault;
  // A symlink into the middle of a vault has other parents than its target.
  const real = realpathSync.native(start);
  return real === named ? undefined : nearestVault(real);
}

/** {@linkcode findVault} for a folder that the user named. Throws when there is no vault. */
export function requireVault(start: string): string {
  if (!existsSync(start)) throw new Error(`Cannot sync titles in "${start}": there is no such folder`);
  const vault = findVault(start);
  if (vault) return vault;
  throw new Error(`Cannot sync titles in "${resolve(start)}": neither it nor a folder above it has .claudian/sessions`);
}
