import { join } from "node:path";
import process from "node:process";
import { errorMessage } from "../../_shared/error_message.ts";
import { readJsonFile } from "../../_shared/read_json_file.ts";
import { writeJsonFile } from "../../_shared/write_json_file.ts";
import { agentFolder } from "../../sessions/pi_folders.ts";

/** The trace settings, with their defaults. */
export interface TraceSettings {
  traceEnabled: boolean;
  /** Where traces go instead of `.pi-traces`, as the user wrote it. */
  traceDir?: string;
}

/** The settings file, in Pi's agent folder. */
export function traceSettingsPath(): string {
  return join(agentFolder(), "pi-logbook.json");
}

/** The settings, with `PI_LOGBOOK_TRACE_DIR` over the file's folder. Throws when the file is broken. */
export function readTraceSettings(): TraceSettings {
  const path = traceSettingsPath();
  const stored = readJsonFile(path) ?? {};
  const refuse = (cause: string): never => {
    throw new Error(`Cannot read "${path}": ${cause}`);
  };
  for (const name of ["traceEnabled", "traceDir"]) {
    const misspelt = Object.keys(stored).find((key) => key !== name && key.trim().toLowerCase() === name.toLowerCase());
    if (misspelt) refuse(`"${misspelt}" must be written "${name}"`);
  }
  const traceEnabled = stored.traceEnabled ?? true;
  const traceDir = stored.traceDir ?? "";
  if (typeof traceEnabled !== "boolean") {
    return refuse(`"traceEnabled" must be true or false, not ${JSON.stringify(traceEnabled)}`);
  }
  if (typeof traceDir !== "string") return refuse(`"traceDir" must be a path, not ${JSON.stringify(traceDir)}`);
  return { traceEnabled, traceDir: process.env.PI_LOGBOOK_TRACE_DIR || traceDir.trim() || undefined };
}

/** The trace folder as far as it is known, and what is wrong with the settings file if it is broken. */
export function tryTraceDir(): { traceDir?: string; fault?: string } {
  try {
    return readTraceSettings();
  } catch (error) {
    return { traceDir: process.env.PI_LOGBOOK_TRACE_DIR || undefined, fault: errorMessage(error) };
  }
}

/** Saves whether tracing is on, keeping the file's other keys. Throws, without writing, when the file is broken. */
export function saveTraceEnabled(traceEnabled: boolean): void {
  const path = traceSettingsPath();
  writeJsonFile(path, { ...readJsonFile(path), traceEnabled });
}
