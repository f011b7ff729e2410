import { once } from "node:events";
import process from "node:process";
import { createInterface } from "node:readline/promises";

/** Asks a yes-or-no question on the terminal. Gives `undefined` when there is no terminal to ask on. */
export async function confirm(question: string): Promise<boolean | undefined> {
  if (!process.stdin.isTTY) return undefined;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl+C and Ctrl+D mean no. Node rejects the question then, while Deno only closes the interface.
  const closed = once(terminal, "close").then(() => undefined);
  const answer = await Promise.race([terminal.question(`${question} [y/N] `).catch(() => undefined), closed]);
  terminal.close();
  if (answer === undefined) process.stderr.write("\n");
  return /^y(es)?$/i.test(answer?.trim() ?? "");
}
