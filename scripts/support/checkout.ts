import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";

/** The root of this checkout. */
export const ROOT: string = resolve(import.meta.dirname!, "..", "..");

/** The command-line entry of the pinned Pi, to be run by Node. */
export const PI_CLI: string = realpathSync(
  join(ROOT, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js"),
);

/** What tests keep from run to run. */
export const CACHE_FOLDER: string = join(ROOT, "node_modules", ".cache", "pi-logbook");

/** Lets Deno keep its compile cache between scratch homes. */
export const DENO_ENV: Record<string, string> = {
  DENO_DIR: join(CACHE_FOLDER, "deno"),
  DENO_NO_UPDATE_CHECK: "1",
  NO_COLOR: "1",
};
