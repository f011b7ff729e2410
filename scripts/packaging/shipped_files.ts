import { cpSync, globSync, statSync } from "node:fs";
import { join } from "node:path";
import denoManifest from "../../deno.json" with { type: "json" };
import { ROOT } from "../support/checkout.ts";

/** The files that both packages are made from, relative to the checkout. */
export function shippedFiles(): string[] {
  const patterns = denoManifest.publish.include.flatMap((path) => [path, `${path}/**`]);
  return [...new Set(globSync(patterns, { cwd: ROOT }))].filter((path) => statSync(join(ROOT, path)).isFile()).sort();
}

/** Copies the shipped files and `package.json` into a folder. */
export function copyShippedFiles(folder: string): void {
  for (const file of [...shippedFiles(), "package.json"]) cpSync(join(ROOT, file), join(folder, file));
}
