// Runs in the worker that run_task.ts starts, and hands it the exit code.
import process from "node:process";
import { runCli } from "../../cli/run_cli.ts";

// In a worker, `exit` would end only this thread, and the code would be lost.
process.exit = ((code) => self.postMessage(code ?? 0)) as typeof process.exit;
const code = await runCli(Deno.args);
process.stdout.write("", () => process.exit(code));
