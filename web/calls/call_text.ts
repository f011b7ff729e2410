import type { CallKind, CallSource, CallStatus, CallSummary } from "../../features/trace/types.ts";

/** What each kind of call is called. */
export const KIND_NAMES: Record<CallKind, string> = {
  agent: "Agent",
  compaction: "Compaction",
  branch_summary: "Branch summary",
  cache_warm: "Cache warming",
  extension: "Extension",
};

/** The badge class of each status. */
export const STATUS_TONES: Record<CallStatus, string> = {
  running: "accent",
  ok: "ok",
  error: "bad",
  aborted: "warn",
  interrupted: "warn",
};

/** How far each source can be trusted. */
export const SOURCE_NOTES: Record<CallSource, string> = {
  captured: "Recorded in its final form, after every extension.",
  hook: "Seen by a public hook. A later extension may have changed it.",
  imported: "Recorded by pi-trace-viewer. A later extension may have changed it.",
  reconstructed: "Rebuilt from the session file, which does not hold what extensions changed on the way to the model.",
};

/** How long a finished call took, in milliseconds. */
export function callDuration({ startedAt, endedAt }: CallSummary): number | undefined {
  return endedAt === undefined || endedAt < startedAt ? undefined : endedAt - startedAt;
}

/** Names, each once: `read ×3, bash`. */
export function countedNames(names: readonly string[]): string {
  return [...Map.groupBy(names, String)].map(([name, { length }]) => length > 1 ? `${name} ×${length}` : name).join(
    ", ",
  );
}

/** Whether every word occurs in something that the list shows of a call. */
export function callMatches(call: CallSummary, words: string[]): boolean {
  const { number, kind, status, source, provider, model, api, prompt, toolNames, error } = call;
  const text = [
    `#${number}`,
    kind,
    KIND_NAMES[kind],
    status,
    source,
    provider,
    model,
    api,
    prompt,
    ...toolNames,
    error,
  ];
  const line = text.join(" ").toLowerCase();
  return words.every((word) => line.includes(word));
}
