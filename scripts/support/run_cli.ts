import { join } from "node:path";
import { DENO_ENV, ROOT } from "./checkout.ts";
import type { Home } from "./create_home.ts";
import { type ProcessResult, type RunningProcess, startProcess } from "./start_process.ts";

export interface CliOptions {
  /** By default the home's project. */
  cwd?: string;
  /** Laid over the home's environment. */
  env?: Record<string, string>;
  /** Runs the checkout's deno task, under its permissions, in place of the bin on Node. */
  task?: boolean;
  /** Another user to run as. */
  user?: { uid: number; gid: number };
}

/** Starts `pi-logbook` in a home, which ends it at the latest. */
export function startCli(home: Home, args: readonly string[], options: CliOptions = {}): RunningProcess {
  const program = options.task ? ["deno", "task", "--quiet", "--config", join(ROOT, "deno.json")] : ["node", home.cli];
  const env = { ...home.env, ...options.task && DENO_ENV, ...options.env };
  const running = startProcess([...program, ...args], { cwd: options.cwd ?? home.project, env, ...options.user });
  // Unlike SIGKILL, a task passes this on to its command.
  return home.use({ ...running, [Symbol.asyncDispose]: async () => void await running.kill("SIGTERM") });
}

/** Runs `pi-logbook` to its end, whatever its exit code. */
export function runCli(
  home: Home,
  args: readonly string[],
  options: CliOptions & { input?: string } = {},
): Promise<ProcessResult> {
  const { child, exited } = startCli(home, args, options);
  child.stdin.end(options.input);
  return exited;
}
