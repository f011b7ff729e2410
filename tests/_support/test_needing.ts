import process from "node:process";

/** Registers a test that needs a program. Without it the test is skipped, with the remedy; under CI=true it fails. */
export function testNeeding(
  program: string | undefined,
  remedy: string,
  name: string,
  fn: (t: Deno.TestContext) => void | Promise<void>,
): void {
  if (program) return Deno.test(name, fn);
  Deno.test(`${name} (${remedy})`, { ignore: process.env.CI !== "true" }, () => {
    throw new Error(`Cannot run "${name}": it ${remedy}`);
  });
}
