// The entry of every subcommand's deno task. Permission flags cannot name paths that depend on the arguments, so a
// command that writes runs in a worker that may write only its own paths, and this thread gives up the rest.
import { parseCommandLine } from "../../cli/parse_command_line.ts";
import { runCli } from "../../cli/run_cli.ts";
import { withRealPaths } from "./with_real_paths.ts";

/** Nothing is writable when the paths cannot be worked out: the command then meets the same fault, and reports it. */
async function writablePaths(): Promise<string[]> {
  try {
    const invocation = await parseCommandLine(Deno.args);
    return "command" in invocation ? withRealPaths(await invocation.command.writes?.(invocation.input) ?? []) : [];
  } catch {
    return [];
  }
}

// A task starts in the checkout, but relative paths mean the folder where the user typed it.
Deno.chdir(Deno.env.get("INIT_CWD") ?? ".");

const mayWrite = Deno.permissions.querySync({ name: "write" }).state === "granted";
const write = mayWrite ? await writablePaths() : [];
const worker = write.length === 0 ? undefined : new Worker(new URL("./narrowed_command.ts", import.meta.url), {
  type: "module",
  deno: { permissions: { read: "inherit", env: "inherit", sys: "inherit", write } },
});
Deno.permissions.revokeSync({ name: "write" });
if (worker) {
  worker.onmessage = ({ data: code }) => Deno.exit(code);
} else {
  Deno.exitCode = await runCli(Deno.args);
}
