// Runs the scenarios in scripts/soak/ whose name holds one of the arguments, and fails if any does.
import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { errorMessage } from "../features/_shared/error_message.ts";
import type { Scenario, SoakOptions } from "./soak/support/scenario.ts";

function readCommandLine(): { parts: string[]; options: SoakOptions } {
  const { positionals, values } = parseArgs({
    args: Deno.args,
    allowPositionals: true,
    options: { seed: { type: "string", default: "1" }, rounds: { type: "string" } },
  });
  for (const [name, value] of Object.entries(values)) {
    if (!/^[1-9]\d*$/.test(value)) throw new Error(`--${name} must be a whole number from 1, not "${value}"`);
  }
  const rounds = values.rounds === undefined ? undefined : Number(values.rounds);
  return { parts: positionals, options: { seed: Number(values.seed), rounds } };
}

function refuse(cause: string): never {
  console.error(`Cannot run the soak: ${cause}`);
  Deno.exit(2);
}

const { parts, options } = await Promise.try(readCommandLine).catch((error) => refuse(errorMessage(error)));
const folder = new URL("./soak/", import.meta.url);
const known = readdirSync(folder).flatMap((file) => /^(.+)\.ts$/.exec(file)?.[1] ?? []).sort();
const unknown = parts.find((part) => !known.some((name) => name.includes(part)));
if (unknown) refuse(`no name holds "${unknown}". The scenarios are ${known.join(", ")}`);

const total = { passed: 0, failed: 0, skipped: 0 };
for (const name of known.filter((name) => parts.length === 0 || parts.some((part) => name.includes(part)))) {
  const { scenario }: { scenario: Scenario } = await import(new URL(`${name}.ts`, folder).href);
  if (scenario.skip) {
    console.log(`${name} ... skipped: ${scenario.skip}\n`);
    total.skipped++;
    continue;
  }
  console.log(name);
  const start = performance.now();
  try {
    await scenario.run(options);
    console.log(`${name} ... ok (${Math.round((performance.now() - start) / 1000)} s)\n`);
    total.passed++;
  } catch (error) {
    console.log(error, `\n${name} ... FAILED with seed ${options.seed}\n`);
    total.failed++;
  }
}
console.log(`${total.passed} passed, ${total.failed} failed${total.skipped ? `, ${total.skipped} skipped` : ""}`);
Deno.exit(total.failed > 0 ? 1 : 0);
