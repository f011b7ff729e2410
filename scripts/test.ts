// `npm test`: every check, then every test file. Arguments choose test files by a part of their path, and skip the checks.
import { globSync } from "node:fs";
import { availableParallelism } from "node:os";
import process from "node:process";
import { PACKAGE_CHECKS } from "./packaging/package_checks.ts";
import { ROOT } from "./support/checkout.ts";
import { runProcess } from "./support/start_process.ts";

const CHECKS = [["fmt", "--check"], ["lint"], ["check", "--quiet"], ...PACKAGE_CHECKS];

const total = { passed: 0, failed: 0, ignored: 0 };
const failures: string[] = [];

async function deno(args: string[]): Promise<{ ok: boolean; output: string }> {
  const env = { ...process.env, NO_COLOR: "1" };
  const { code, stdout, stderr } = await runProcess([Deno.execPath(), ...args], { cwd: ROOT, env });
  return { ok: code === 0, output: `${stdout}${stderr}`.trim() };
}

async function runCheck(args: string[]): Promise<void> {
  const { ok, output } = await deno(args);
  const name = `deno ${args.join(" ")}`;
  console.log(ok ? `${name} ... ok` : `${name} ... FAILED\n${output}\n`);
  if (ok) return;
  failures.push(name);
  total.failed++;
}

async function runTestFile(file: string): Promise<void> {
  const { ok, output } = await deno(["test", "--allow-all", "--no-check", file]);
  console.log(`\n${output}`);
  const summary = output.match(/^(ok|FAILED) \|.*/gm)?.at(-1) ?? "";
  const count = (word: string): number => Number(new RegExp(`(\\d+) ${word}`).exec(summary)?.[1] ?? 0);
  total.passed += count("passed");
  total.ignored += count("ignored");
  // A file that cannot even load reports no failed test.
  total.failed += Math.max(count("failed"), ok ? 0 : 1);
  if (!ok) failures.push(file);
}

const files = globSync("tests/**/*_test.ts", { cwd: ROOT }).sort()
  .filter((file) => Deno.args.length === 0 || Deno.args.some((part) => file.includes(part)));
if (files.length === 0) {
  console.error(`Cannot run the tests: no test file's path holds "${Deno.args.join('" or "')}"`);
  Deno.exit(2);
}

if (Deno.args.length === 0) { for (const check of CHECKS) await runCheck(check); }
// A process for each file, because `deno test --parallel` shares the environment and the current folder among them.
const waiting = files.values();
await Promise.all(Array.from({ length: Math.min(4, availableParallelism()) }, async () => {
  for (const file of waiting) await runTestFile(file);
}));

console.log(["", ...failures.map((name) => `Failed: ${name}`)].join("\n"));
console.log(`${total.passed} passed, ${total.failed} failed${total.ignored ? `, ${total.ignored} skipped` : ""}`);
Deno.exitCode = failures.length > 0 ? 1 : 0;
