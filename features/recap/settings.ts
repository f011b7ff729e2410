import { formatDuration } from "../_shared/parse_duration.ts";

/** The recap's settings, with the names that they have in the file and in session entries. */
export interface RecapSettings {
  enabled: boolean;
  delayMs: number;
  modelMode: "auto" | "current" | "fixed";
  provider?: string;
  modelId?: string;
}

export const DEFAULT_SETTINGS: Readonly<RecapSettings> = { enabled: true, delayMs: 30_000, modelMode: "auto" };
/** A timer that is set much longer fires at once. */
export const MAX_DELAY_MS = 24 * 86_400_000;

const lowerCased = (value: unknown): unknown => typeof value === "string" ? value.trim().toLowerCase() : value;
const readName = (value: unknown): string | undefined => typeof value === "string" && value.trim() || undefined;

/** For each field, what it must be and how to read it. A value that a person quoted is still understood. */
const FIELDS: {
  [Name in keyof RecapSettings]-?: [string | undefined, (value: unknown) => RecapSettings[Name] | undefined];
} = {
  enabled: [
    "true or false",
    (value) => [true, false].find((flag) => flag === value || `${flag}` === lowerCased(value)),
  ],
  delayMs: [`a number of milliseconds, from 0 to ${formatDuration(MAX_DELAY_MS)}`, (value) => {
    const ms = typeof value === "string" && /^\s*\d+\s*$/.test(value) ? Number(value) : value;
    return typeof ms === "number" && ms >= 0 && ms <= MAX_DELAY_MS ? Math.round(ms) : undefined;
  }],
  modelMode: [
    '"auto", "current" or "fixed"',
    (value) => (["auto", "current", "fixed"] as const).find((mode) => mode === lowerCased(value)),
  ],
  // These matter only to a fixed model. Otherwise they may be the other extension's, in any form.
  provider: [undefined, readName],
  modelId: [undefined, readName],
};

/** The settings that an object holds, and what is wrong with those that cannot be used. Other keys are ignored. */
export function parseSettings(stored: Record<string, unknown>): { values: Partial<RecapSettings>; faults: string[] } {
  const values: Record<string, unknown> = {};
  const faults: string[] = [];
  for (const [name, [expected, read]] of Object.entries(FIELDS)) {
    const key = name in stored ? name : Object.keys(stored).find((key) => lowerCased(key) === name.toLowerCase());
    const raw = key === undefined ? undefined : stored[key];
    if (raw === undefined || raw === null || raw === "") continue;
    const value = read(raw);
    if (value !== undefined) values[name] = value;
    else if (expected) {
      const shown = typeof raw === "object" ? "a list or an object" : JSON.stringify(raw).slice(0, 40);
      faults.push(`"${name}" is ${shown}, but must be ${expected}`);
    }
  }
  if (values.modelMode === "fixed" && !(values.provider && values.modelId)) {
    faults.push('"modelMode" is "fixed", which needs "provider" and "modelId"');
  }
  return { values, faults };
}

/** `base` with `change` applied. A model's name belongs to the mode that it came with. */
export function mergeSettings(base: RecapSettings, change: Partial<RecapSettings>): RecapSettings {
  const { enabled, delayMs, modelMode } = { ...base, ...change };
  const { provider, modelId } = change.modelMode ? change : base;
  return modelMode === "fixed" ? { enabled, delayMs, modelMode, provider, modelId } : { enabled, delayMs, modelMode };
}
