import type { CallSummary } from "../types.ts";

/** The model of a call, as `provider/model`. */
export const modelName = (call: CallSummary): string =>
  call.provider && call.model ? `${call.provider}/${call.model}` : call.provider || call.model || "";
