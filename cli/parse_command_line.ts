import { parseArgs } from "node:util";
import type { CliCommand, CliInput } from "../features/_shared/cli_command.ts";
import { errorMessage } from "../features/_shared/error_message.ts";
import { COMMANDS } from "./commands.ts";
import { VERSION } from "./version.ts";

/** A command line that cannot be understood. */
export class UsageError extends Error {}

/** What a command line asks for: a text to print, or a command to run. */
export type Invocation = { text: string } | { command: CliCommand; input: CliInput };

function overview(): string {
  const lines = [...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(10)}${summary}`);
  return `Usage: pi-logbook COMMAND [OPTIONS]

${lines.join("\n")}

SESSION is a session file's path, or a session id or its prefix.
"pi-logbook COMMAND --help" describes a command; "pi-logbook --version" prints the version.`;
}

/** Understands the arguments of `pi-logbook`, or throws a {@linkcode UsageError}. */
export async function parseCommandLine([name, ...args]: readonly string[]): Promise<Invocation> {
  if (name === "--version" || name === "-v") return { text: VERSION };
  if (name === "help" && args.length > 0) return parseCommandLine([args[0], "--help"]);
  if (name === "--help" || name === "-h" || name === "help") return { text: overview() };
  const entry = COMMANDS.get(name);
  if (!entry) {
    throw new UsageError(`${name === undefined ? "No command given" : `Unknown command "${name}"`}\n${overview()}`);
  }
  const { command } = await entry.load();
  const usage = `Usage: pi-logbook ${name} ${command.usage}`;
  try {
    const options = { ...command.options, help: { type: "boolean", short: "h" } } as const;
    const input = parseArgs({ args, options, allowPositionals: true }) as CliInput;
    if (input.values.help) return { text: `${usage}\n\n${entry.summary}.\n\n${command.help}` };
    const [fewest, most] = command.arity;
    if (input.positionals.length < fewest) throw new Error("Too few arguments");
    if (input.positionals.length > most) throw new Error(`Unexpected argument "${input.positionals[most]}"`);
    command.check?.(input);
    return { command, input };
  } catch (error) {
    // Node's advice on an unknown option has an unbalanced quote.
    const cause = errorMessage(error).replace(
      /\. To specify a positional[^]*/,
      ". Put -- before an argument that starts with a dash",
    );
    throw new UsageError(`${cause}\n${usage}`);
  }
}
