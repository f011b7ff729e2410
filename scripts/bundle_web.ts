// Writes the page's script and styles, and the search's WebAssembly, as modules of strings: a JSR module cannot read
// files beside its source.
import { Buffer } from "node:buffer";
import { existsSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import loadWabt from "wabt";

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

async function assemble(source: string): Promise<string> {
  const module = (await loadWabt()).parseWat(source, readFileSync(join(ROOT, source), "utf8"));
  module.validate();
  return Buffer.from(module.toBinary({}).buffer).toString("base64");
}

function stringModule(name: string, text: string, source = "web/"): string {
  return `// Written by "deno task bundle" from ${source}.\nexport const ${name}: string = ${JSON.stringify(text)};\n`;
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
  const scanner = "features/sessions/scan_bytes";
  modules.set(
    join(ROOT, `${scanner}.generated.ts`),
    stringModule("SCAN_BYTES", await assemble(`${scanner}.wat`), `${scanner}.wat`),
  );
  return modules;
}

if (import.meta.main) {
  for (const [path, content] of await generatedModules()) {
    if (!Deno.args.includes("--check")) writeFileSync(path, content);
    else if (readFileSync(path, "utf8") !== content) throw new Error(`"${path}" is stale: run "deno task bundle"`);
  }
}
