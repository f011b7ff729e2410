// Writes the page's script and styles as modules of strings: a JSR module cannot read files beside its source.
import { existsSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const ROOT = join(import.meta.dirname!, "..");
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

function stringModule(name: string, text: string): string {
  return `// Written by "deno task bundle" from web/.\nexport const ${name}: string = ${JSON.stringify(text)};\n`;
}

/** The path and the fresh content of each generated module. */
export async function generatedModules(): Promise<Map<string, string>> {
  const server = join(ROOT, "features", "trace", "server");
  const modules = new Map([
    [join(server, "web_script.generated.ts"), stringModule("WEB_SCRIPT", await bundle("web/main.tsx"))],
    [join(server, "web_style.generated.ts"), stringModule("WEB_STYLE", styles())],
  ]);
  if (existsSync(join(ROOT, "web/export/main.tsx"))) {
    const path = join(ROOT, "features", "trace", "export", "export_script.generated.ts");
    modules.set(path, stringModule("EXPORT_SCRIPT", await bundle("web/export/main.tsx")));
  }
  return modules;
}

if (import.meta.main) {
  for (const [path, content] of await generatedModules()) {
    if (!Deno.args.includes("--check")) writeFileSync(path, content);
    else if (readFileSync(path, "utf8") !== content) throw new Error(`"${path}" is stale: run "deno task bundle"`);
  }
}
