import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { DebugLog } from "../_shared/debug_log.ts";
import { errorMessage } from "../_shared/error_message.ts";
import { guard } from "../_shared/guard.ts";
import { formatDuration, parseDuration } from "../_shared/parse_duration.ts";
import { terminalText } from "../_shared/terminal_text.ts";
import { findModel, modelName, type Registry } from "./model/choose_model.ts";
import { SUBCOMMANDS } from "./pi/completions.ts";
import type { Recapper } from "./pi/recapper.ts";
import { modelText, statusText } from "./pi/status_text.ts";
import { DEFAULT_SETTINGS, MAX_DELAY_MS, type RecapSettings } from "./settings.ts";

const USAGE = "Use /session-recap [status|on|off|toggle|refresh], " +
  "model [auto|current|<provider>/<model-id>] or delay [<duration>|default]";

function readDelay(value: string): number {
  if (value.toLowerCase() === "default") return DEFAULT_SETTINGS.delayMs;
  const delayMs = parseDuration(value, "500ms, 30s, 2m or 1h");
  if (delayMs <= MAX_DELAY_MS) return delayMs;
  throw new Error(`Cannot wait "${value}": the longest delay is ${formatDuration(MAX_DELAY_MS)}. Try 30s, 2m or 1h`);
}

function readModel(value: string, registry: Registry): Partial<RecapSettings> {
  const mode = value.toLowerCase();
  if (mode === "auto" || mode === "current") return { modelMode: mode };
  const [, provider, modelId] = /^([^/]+)\/(.+)$/.exec(value) ?? [];
  if (!modelId) throw new Error(`Cannot use "${value}" for recaps: give auto, current or <provider>/<model-id>`);
  const choice = findModel(registry, provider, modelId);
  if (!choice.model) throw new Error(`Cannot use "${value}" for recaps: ${choice.reason}`);
  return { modelMode: "fixed", provider, modelId };
}

/** Runs `/session-recap` with the text that follows it. */
export async function runCommand(
  args: string,
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  recapper: Recapper,
  log: DebugLog,
): Promise<void> {
  const say = (text: string, level: "info" | "warning" | "error" = "info"): void =>
    ctx.ui.notify(terminalText(text), level);
  const { settings } = recapper;

  function apply(change: Partial<RecapSettings>, describe: () => string): void {
    try {
      const warning = settings.change(change);
      if (warning) say(`${describe()}. ${warning}`, "warning");
      else say(describe());
    } catch (error) {
      say(`${describe()}, in this session only. ${errorMessage(error)}`, "warning");
    }
    recapper.restore();
  }

  function setEnabled(enabled: boolean): void {
    apply({ enabled }, () => `Session recap: ${enabled ? "on" : "off"}`);
  }

  async function setModel(value: string): Promise<void> {
    const chosen = value || await ctx.ui.select(
      `Recap model (now ${modelText(ctx, settings.read())})`,
      ["auto", "current", ...ctx.modelRegistry.getAvailable().map(modelName).sort()],
    );
    if (chosen) apply(readModel(chosen, ctx.modelRegistry), () => `Recap model: ${modelText(ctx, settings.read())}`);
  }

  function setDelay(value: string): void {
    const describe = (): string => `Recap delay: ${formatDuration(settings.read().delayMs)}`;
    if (value) apply({ delayMs: readDelay(value) }, describe);
    else say(describe());
  }

  async function refresh(): Promise<void> {
    if (!ctx.hasUI) return;
    if (!settings.read().enabled) return say('Session recap is off. Switch it on with "/session-recap on"', "warning");
    const outcome = await recapper.refresh();
    if (outcome === "nothing") say("There is nothing to recap yet");
    else if (outcome === "local") say(`Recap built locally: ${recapper.failure}`, "warning");
    else if (outcome === "model") say(recapper.failure ?? "Recap refreshed", recapper.failure ? "warning" : "info");
  }

  const [, word, value] = /^(\S*)\s*([^]*)$/.exec(args.trim())!;
  const subcommand = word.toLowerCase() || "status";
  try {
    if (subcommand === "model") await setModel(value);
    else if (subcommand === "delay") setDelay(value);
    else if (value || !Object.hasOwn(SUBCOMMANDS, subcommand)) {
      say(`Cannot understand "${args.trim()}". ${USAGE}`, "error");
    } else if (subcommand === "status") say(statusText(pi, ctx, recapper));
    else if (subcommand === "toggle") setEnabled(!settings.read().enabled);
    else if (subcommand !== "refresh") setEnabled(subcommand === "on");
    // The TUI holds back further input until a command returns, while an RPC client waits for the result.
    else if (ctx.mode === "tui") void guard(log, refresh)();
    else await refresh();
  } catch (error) {
    say(errorMessage(error), "error");
  }
}
