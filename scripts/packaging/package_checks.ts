import denoManifest from "../../deno.json" with { type: "json" };

/** The `deno` commands that must pass before the JSR package can be published. */
export const PACKAGE_CHECKS: string[][] = [
  ["task", "--quiet", "bundle", "--check"],
  ["doc", "--lint", ...Object.values(denoManifest.exports)],
  ["publish", "--dry-run", "--allow-dirty"],
];
