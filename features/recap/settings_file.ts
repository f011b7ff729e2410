import { join } from "node:path";
import { errorMessage } from "../_shared/error_message.ts";
import { readJsonFile } from "../_shared/read_json_file.ts";
import { writeJsonFile } from "../_shared/write_json_file.ts";
import { agentFolder } from "../sessions/pi_folders.ts";
import { DEFAULT_SETTINGS, mergeSettings, parseSettings, type RecapSettings } from "./settings.ts";

/** Where the settings of all sessions are kept. */
export function settingsPath(): string {
  return join(agentFolder(), "session-recap.json");
}

/** The file's settings over the defaults. `problem` says why some or all of it could not be read. */
export function readSettingsFile(path: string): { settings: RecapSettings; problem?: string } {
  try {
    const { values, faults } = parseSettings(readJsonFile(path) ?? {});
    const problem = faults.length > 0 ? `Cannot read all of "${path}": ${faults.join("; ")}` : undefined;
    return { settings: mergeSettings(DEFAULT_SETTINGS, values), problem };
  } catch (error) {
    return { settings: DEFAULT_SETTINGS, problem: errorMessage(error) };
  }
}

/** Saves a change and keeps all else, since another extension uses the same file. Throws when the file is broken. */
export function updateSettingsFile(path: string, change: Partial<RecapSettings>): void {
  const stored = readJsonFile(path) ?? {};
  const { values } = parseSettings(stored);
  const next: Record<string, unknown> = { ...mergeSettings(DEFAULT_SETTINGS, values), ...stored, ...change };
  if (values.modelMode === "fixed" && next.modelMode !== "fixed" && change.modelMode) {
    delete next.provider;
    delete next.modelId;
  }
  writeJsonFile(path, next);
}
