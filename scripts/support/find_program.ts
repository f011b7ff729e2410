import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";
import { ROOT } from "./checkout.ts";

/** The path of the first of these programs that the user has on PATH, leaving out the checkout's own. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((path) =>
    path !== join(ROOT, "node_modules", ".bin")
  );
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
