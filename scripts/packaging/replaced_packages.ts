import { join } from "node:path";
import { readJsonFile } from "../../features/_shared/read_json_file.ts";

const REPLACED = /(?:^|[:/\\])(?:pi-trace-viewer|pi-session-recap|@pi-claudian[/\\]sync-title)(?:$|[@./\\])/;

/** Throws when Pi's settings list an extension that pi-logbook replaces. With a flag taken twice, Pi cannot start. */
export function refuseBesideReplaced(agentFolder: string): void {
  const { packages } = readJsonFile(join(agentFolder, "settings.json")) ?? {};
  const sources: unknown[] = Array.isArray(packages) ? packages.map((entry) => entry?.source ?? entry) : [];
  const removals = sources.filter((source) => REPLACED.test(String(source))).map((source) => `  pi remove ${source}`);
  if (removals.length === 0) return;
  throw new Error(["Cannot install beside an extension with the same commands. First run:", ...removals].join("\n"));
}
