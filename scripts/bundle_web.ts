// Writes the page's script and styles as modules of strings: a JSR module cannot read files beside its source.
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./support/checkout.ts";

const BUNDLE_ARGS = ["bundle", "--quiet", "--minify", "--platform=browser"];

async function bundle(entry: string): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: [...BUNDLE_ARGS, entry],
    cwd: ROOT,
  }).output();
  if (!success) throw new Error(`Cannot bundle "${entry}": ${new TextDecoder().decode(stderr)}`);
  return new TextDecoder().decode(stdout);
}

function styles(): string {
  const files = globSync("web/**/*.css", { cwd: ROOT }).map((file) => file.replaceAll("\\", "/")).sort();
  // The shared rules come first, so that a component's own rules win.
  const ordered = new Set([...files.filter((file) => file.startsWith("web/ui/")), ...files]);
  return [...ordered].map((file) => readFileSync(join(ROOT, file), "utf8").replace(/\s*\n\s*/g, " ")).join("\n");
}

/** Writes one module, or with --check throws unless it is fresh. */
function emit(file: string, name: string, text: string): void {
  const path = join(ROOT, "features", "trace", file);
  const content = `// Written by "deno task bundle" from web/.\nexport const ${name}: string = ${
    JSON.stringify(text)
  };\n`;
  if (!Deno.args.includes("--check")) writeFileSync(path, content);
  else if (readFileSync(path, "utf8") !== content) throw new Error(`"${path}" is stale: run "deno task bundle"`);
}

emit("server/web_script.generated.ts", "WEB_SCRIPT", await bundle("web/main.tsx"));
emit("web_style.generated.ts", "WEB_STYLE", styles());
emit("export/export_script.generated.ts", "EXPORT_SCRIPT", await bundle("web/export/main.tsx"));
