import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { ROOT } from "./checkout.ts";
import { installedPackage } from "./installed_package.ts";
import { type Provider, type ProviderOptions, startProvider } from "./provider/start_provider.ts";
import type { Api } from "./provider/types.ts";
import { createTempFolder, type TempFolder } from "./temp_folder.ts";

export const FEATURES = ["trace", "titles", "recap"] as const;

/** The key that Pi sends to the scripted provider. */
export const API_KEY = "scripted-key-5f1c9a7e42d8b036";

export interface HomeOptions extends ProviderOptions {
  /** Where pi-logbook comes from; `bare` is Pi without it. By default `PI_LOGBOOK_TEST_FROM`, or else `installed`. */
  load?: "installed" | "source" | "bare";
  /** The features that are switched on; by default all. */
  features?: readonly typeof FEATURES[number][];
  api?: Api;
  /** Entries for `models.json`, each laid over a priced, reasoning model. The first is Pi's default. */
  models?: ({ id: string } & Record<string, unknown>)[];
  /** Laid over Pi's `settings.json`. */
  settings?: Record<string, unknown>;
  /** The source of extensions that load after pi-logbook. */
  laterExtensions?: string[];
  projectName?: string;
  /** The folder to make the home in; by default the system's temporary folder. */
  parent?: string;
  env?: Record<string, string>;
}

/** A user's home with Pi set up in it. Disposing of it ends all that was started in it, and removes it. */
export interface Home extends AsyncDisposable {
  path: string;
  agent: string;
  project: string;
  /** A clean environment, with no real key in it. */
  env: Record<string, string>;
  provider: Provider;
  /** The script that is the `pi-logbook` command. */
  cli: string;
  /** Writes a file (an object as JSON) at an absolute path or one relative to the project, and gives its path. */
  write: TempFolder["write"];
  /** Has the home dispose of something. */
  use: AsyncDisposableStack["use"];
}

const MODEL = {
  reasoning: true,
  input: ["text", "image"],
  contextWindow: 200_000,
  maxTokens: 16_384,
  cost: { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 },
  promptCache: { short: 300, long: 3600 },
};

export async function createHome(options: HomeOptions = {}): Promise<Home> {
  const { api = "openai-completions", models = [{ id: "scripted-model" }], features = FEATURES } = options;
  const load = options.load ?? process.env.PI_LOGBOOK_TEST_FROM ?? "installed";
  await using setUp = new AsyncDisposableStack();
  const folder = setUp.use(createTempFolder(options.parent));
  const provider = setUp.use(await startProvider(options));
  const agent = join(folder.path, ".pi", "agent");
  const project = join(folder.path, options.projectName ?? "project");
  for (const path of [agent, project]) mkdirSync(path, { recursive: true });

  const packages: unknown[] = [];
  let cli = join(ROOT, "cli.ts");
  if (load === "installed") {
    const installed = await installedPackage();
    symlinkSync(installed.npmFolder, join(agent, "npm"), "junction");
    const extensions = features.map((feature) => `features/${feature}/extension.js`);
    packages.push(options.features ? { source: installed.source, extensions } : installed.source);
    cli = installed.bin;
  } else if (load === "source") {
    packages.push(...features.map((feature) => join(ROOT, "features", feature, "extension.ts")));
  }
  packages.push(...(options.laterExtensions ?? []).map((source, index) => folder.write(`later_${index}.ts`, source)));

  folder.write(join(agent, "models.json"), {
    providers: {
      scripted: {
        baseUrl: provider.baseUrl(api),
        api,
        apiKey: API_KEY,
        models: models.map((model) => ({ ...MODEL, ...model })),
      },
    },
  });
  folder.write(join(agent, "settings.json"), {
    defaultProvider: "scripted",
    defaultModel: models[0].id,
    defaultProjectTrust: "always",
    cacheWarming: "off",
    retry: { baseDelayMs: 10 },
    packages,
    ...options.settings,
  });

  const owned = setUp.move();
  return {
    path: folder.path,
    agent,
    project,
    env: {
      PATH: process.env.PATH!,
      HOME: folder.path,
      USERPROFILE: folder.path,
      LANG: "C.UTF-8",
      PI_OFFLINE: "1",
      // A command that does nothing, so that no test opens a real browser.
      BROWSER: "true",
      ...options.env,
    },
    provider,
    cli,
    write: (path, content) => folder.write(path.startsWith(folder.path) ? path : join(project, path), content),
    use: (resource) => owned.use(resource),
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
