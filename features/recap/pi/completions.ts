import { modelName, type Registry } from "../model/choose_model.ts";

/** An autocomplete item. Its value replaces all of the arguments. */
export interface Completion {
  value: string;
  label: string;
  description?: string;
}

/** The subcommands of `/session-recap`, with what each does. */
export const SUBCOMMANDS: Readonly<Record<string, string>> = {
  status: "Show the settings, the model and the cost",
  on: "Show the recap and keep it fresh",
  off: "Hide the recap and send nothing to any model",
  toggle: "Switch on or off",
  refresh: "Make a new recap now",
  model: "Choose the model",
  delay: "Show or set the idle time before a refresh",
};
const DELAYS = { default: "30 seconds", "0s": "At once", "10s": "", "30s": "", "1m": "", "2m": "", "5m": "", "1h": "" };
const MODES = { auto: "A small model of the provider in use", current: "The active model" };

/** What may follow `/session-recap `, given what has been typed there. */
export function completeArguments(typed: string, registry: Registry | undefined): Completion[] | null {
  const [, subcommand, rest] = /^\s*(?:(\S+)\s+)?([^]*)$/.exec(typed.toLowerCase())!;
  const offer = (choices: Record<string, string>, fits: (label: string) => boolean): Completion[] =>
    Object.entries(choices).filter(([label]) => fits(label.toLowerCase())).map(([label, description]) => ({
      value: subcommand ? `${subcommand} ${label}` : label,
      label,
      description: description || undefined,
    }));
  const begins = (label: string): boolean => label.startsWith(rest);
  let items: Completion[] = [];
  if (subcommand === undefined) items = offer(SUBCOMMANDS, begins);
  else if (subcommand === "delay") items = offer(DELAYS, begins);
  else if (subcommand === "model") {
    const models = Object.fromEntries((registry?.getAvailable() ?? []).map((model) => [modelName(model), model.name]));
    items = [...offer(MODES, begins), ...offer(models, (label) => label.includes(rest))];
  }
  // While a list is open Enter takes its first item, which must not replace a value that is already whole.
  return items.length === 0 || items.some(({ label }) => label.toLowerCase() === rest) ? null : items;
}
