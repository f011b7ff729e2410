import { join } from "node:path";
import { PI_CLI } from "./checkout.ts";
import type { Home } from "./create_home.ts";

export interface PiOptions {
  args?: string[];
  /** The source of extensions to load with `-e`, which puts them before pi-logbook. */
  extensions?: string[];
  /** By default the home's project. */
  cwd?: string;
  /** Laid over the home's environment. */
  env?: Record<string, string>;
  /** Another Pi's `cli.js`. */
  piCli?: string;
  /** Another user to run as. */
  user?: { uid: number; gid: number };
}

/** The command line, folder and environment that run real Pi on Node in a home. */
export function piCommand(
  home: Home,
  modeArgs: string[],
  { args = [], extensions = [], cwd = home.project, env, piCli = PI_CLI, user }: PiOptions,
): [string[], { cwd: string; env: Record<string, string> }] {
  const flags = extensions.flatMap((
    source,
  ) => ["-e", home.write(join(home.path, `${crypto.randomUUID()}.ts`), source)]);
  return [["node", piCli, ...flags, ...args, ...modeArgs], { cwd, env: { ...home.env, ...env }, ...user }];
}
