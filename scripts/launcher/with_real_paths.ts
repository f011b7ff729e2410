import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

function realPath(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realpathSync(path)
    : join(realPath(dirname(path)), basename(path));
}

/** Each path, existing or not, both as given and with its links followed: Deno takes the two for different places. */
export function withRealPaths(paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap((path) => [resolve(path), realPath(resolve(path))]))];
}
