import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { SessionEntry } from "../../sessions/types.ts";
import type { RecapSettings } from "../settings.ts";
import { CANDIDATES } from "./candidates.ts";

export type PiModel = NonNullable<ExtensionContext["model"]>;
export type Registry = ExtensionContext["modelRegistry"];

/** The model for a recap, or why there is none. */
export type ModelChoice =
  | { model: PiModel; /** `auto` chose a provider that has not been sent this branch yet. */ untried?: boolean }
  | { model?: undefined; reason: string };

const VIRTUAL_API = "pi-virtual";

/** A model as users write it: `provider/model-id`. */
export const modelName = (model: PiModel): string => `${model.provider}/${model.id}`;

const hostOf = (model: PiModel): string | undefined => model.baseUrl?.split("/")[2];

/** The model with this name, if Pi knows it and has credentials for it. */
export function findModel(registry: Registry, provider: string, modelId: string): ModelChoice {
  const model = registry.find(provider, modelId);
  if (!model) return { reason: `Pi knows no model "${provider}/${modelId}"` };
  return registry.hasConfiguredAuth(model)
    ? { model }
    : { reason: `"${provider}" is not authenticated; use /login or set its API key` };
}

/** Resolves the model settings for a session whose active model is `active`. */
export function chooseModel(
  { modelMode, provider, modelId }: RecapSettings,
  registry: Registry,
  active: PiModel | undefined,
  branch: readonly SessionEntry[],
): ModelChoice {
  if (modelMode === "fixed") {
    return provider && modelId ? findModel(registry, provider, modelId) : { reason: "the fixed model is not named" };
  }
  if (!active || !registry.hasConfiguredAuth(active)) return { reason: "no authenticated model is active" };
  if (modelMode === "current") return { model: active };
  const answer = branch.findLast((entry) => entry.message?.role === "assistant")?.message;
  const answeredBy = registry.find(String(answer?.provider), String(answer?.model));
  // A virtual model may route a direct call anywhere, so stay with the model that it routed the conversation to.
  const home = active.api === VIRTUAL_API && answeredBy || active;
  // Only the provider in use has seen all of the text: one from earlier in the session may have been left on purpose.
  // The host is compared too, because a local model can be filed under a hosted provider's name.
  const candidate = CANDIDATES.filter(([provider]) => provider === home.provider)
    .map(([provider, modelId]) => findModel(registry, provider, modelId).model)
    .find((model) => model && hostOf(model) === hostOf(home));
  const untried = answer?.provider !== home.provider || hostOf(answeredBy ?? home) !== hostOf(home);
  return { model: candidate ?? home, untried };
}
