import process from "node:process";
import { errorMessage } from "../features/_shared/error_message.ts";
import { printNote, printText } from "../features/_shared/print.ts";
import { parseCommandLine, UsageError } from "./parse_command_line.ts";

/** Runs a command line and gives its exit code: 1 for a failure, 2 for wrong usage. */
export async function runCli(args: readonly string[]): Promise<number> {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` closes the pipe once it has enough.
    if (error.code !== "EPIPE") printNote(`pi-logbook: Cannot write the result: ${error.message}`);
    process.exit(error.code === "EPIPE" ? 0 : 1);
  });
  try {
    const invocation = await parseCommandLine(args);
    if ("command" in invocation) return await invocation.command.run(invocation.input) ?? 0;
    printText(invocation.text);
    return 0;
  } catch (error) {
    printNote(`pi-logbook: ${errorMessage(error)}`);
    return error instanceof UsageError ? 2 : 1;
  }
}
