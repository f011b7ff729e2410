import type { ParseArgsOptionsConfig } from "node:util";

/** A command line after parsing. */
export interface CliInput {
  positionals: string[];
  values: Record<string, string | boolean | undefined>;
}

/** One subcommand of `pi-logbook`. It throws to fail: the message goes to stderr. */
export interface CliCommand {
  /** What follows the command's name, such as `SESSION [--json]`. */
  usage: string;
  /** The rest of `--help`. */
  help: string;
  options: ParseArgsOptionsConfig;
  /** The fewest and the most positional arguments. */
  arity: [number, number];
  /** Throws for options that do not go together, which is wrong usage. */
  check?(input: CliInput): void;
  /** The files and folders that this run may write. Its deno task is refused all others. */
  writes?(input: CliInput): string[] | Promise<string[]>;
  /** Returns the exit code, or nothing for 0. */
  run(input: CliInput): number | void | Promise<number | void>;
}
