import { dirname, join, relative } from "node:path";
import { build, type Plugin, stop } from "esbuild";

/** Leaves each `import()` to load its own file, wherever the importing code has moved. */
const keepLazyImports = (entry: string): Plugin => ({
  name: "keep-lazy-imports",
  setup: (builder) =>
    builder.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      return { path: `./${relative(dirname(entry), join(resolveDir, path)).replaceAll("\\", "/")}`, external: true };
    }),
});

/**
 * Rewrites built modules in `folder` with their static imports inside them. Node spends about half a millisecond on
 * each file, and Pi would wait for dozens at every start.
 */
export async function inlineImports(folder: string, modules: readonly string[]): Promise<void> {
  for (const entry of modules.map((path) => join(folder, path))) {
    await build({
      absWorkingDir: folder,
      entryPoints: [entry],
      outfile: entry,
      allowOverwrite: true,
      bundle: true,
      format: "esm",
      platform: "node",
      packages: "external",
      plugins: [keepLazyImports(entry)],
    });
  }
  await stop();
}
