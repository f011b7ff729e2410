import type { CallSource, CallSummary } from "../types.ts";

const LIMITS: Partial<Record<CallSource, string>> = {
  reconstructed: "Reconstructed calls come from the session file alone: what extensions changed on the way to the " +
    "model, the request's parameters, and how a changed prompt or earlier thinking was sent cannot be known.",
  hook: "Some calls were seen by a public hook: a later extension may have changed them.",
  imported: "Imported calls were recorded by pi-trace-viewer: a later extension may have changed them.",
};

/** What cannot be known about these calls, in sentences. */
export function limitsOf(calls: readonly CallSummary[], lacksHead: boolean): string[] {
  const limits = [...new Set(calls.map((call) => call.source))].flatMap((source) => LIMITS[source] ?? []);
  return lacksHead ? [...limits, "The session file holds no system prompt or tool definitions."] : limits;
}
