import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { formatCost, formatCounted } from "../../_shared/format_figures.ts";
import { formatDuration } from "../../_shared/parse_duration.ts";
import { chooseModel, modelName } from "../model/choose_model.ts";
import { settingsPath } from "../settings_file.ts";
import { currentBranch, type Recapper } from "./recapper.ts";
import type { SettingsState } from "./session_settings.ts";
import { createSpending } from "./spending.ts";

/** The model mode and what it resolves to. */
export function modelText(ctx: ExtensionContext, state: SettingsState): string {
  const choice = chooseModel(state, ctx.modelRegistry, ctx.model, currentBranch(ctx));
  if (!choice.model) return `${state.modelMode} → local recap (${choice.reason})`;
  return `${state.modelMode} → ${modelName(choice.model)}${choice.untried ? " (after your next prompt)" : ""}`;
}

/** What `/session-recap status` shows. */
export function statusText(pi: ExtensionAPI, ctx: ExtensionContext, recapper: Recapper): string {
  const state = recapper.settings.read();
  const { calls, tokens, dollars } = createSpending(pi, ctx).total();
  const enabled = state.automatic ? "on" : 'on, but over RPC it refreshes by itself only after "/session-recap on"';
  return [
    `Session recap: ${state.enabled ? enabled : "off"}`,
    `Model: ${modelText(ctx, state)}`,
    `Delay: ${formatDuration(state.delayMs)}`,
    `Settings: ${settingsPath()}`,
    `Cost in this session: ${formatCost(dollars)} (${formatCounted(calls, "call")}, ${formatCounted(tokens, "token")})`,
    recapper.failure && `Last failure: ${recapper.failure}`,
    state.problem,
  ].filter(Boolean).join("\n");
}
