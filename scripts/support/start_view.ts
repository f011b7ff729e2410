import type { Home } from "./create_home.ts";
import { startCli } from "./run_cli.ts";
import type { RunningProcess } from "./start_process.ts";
import { waitFor } from "./wait_for.ts";

/** Starts `pi-logbook view`, and gives it with the address that it printed. */
export async function startView(
  home: Home,
  args: string[] = [],
  task = false,
): Promise<RunningProcess & { url: string }> {
  const view = startCli(home, ["view", "--port", "0", "--no-open", ...args], { task });
  const [url] = await waitFor(
    () => /^http.*(?=\n)/.exec(view.output.stdout),
    () => `an address\n${view.output.stderr}`,
  );
  return { ...view, url };
}
