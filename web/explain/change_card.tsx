import type { JSX } from "preact";
import { formatCounted } from "../../features/_shared/format_figures.ts";
import { isOpaqueEdit, OPAQUE_CHANGE } from "../../features/trace/explain/labels.ts";
import type { BlockChange } from "../../features/trace/explain/types.ts";
import { TextRuns } from "./text_runs.tsx";

/** One changed message, prompt section or tool. */
export function ChangeCard({ name, change, runs, tokens }: BlockChange & { tokens?: number }): JSX.Element {
  return (
    <details class={`explain-change ${change}`} open>
      <summary>
        <span class="explain-change-kind">{change}</span>
        <span class="explain-change-name">{name}</span>
        {tokens !== undefined && <span class="muted">about {formatCounted(tokens, "token")}</span>}
      </summary>
      {isOpaqueEdit(change, runs) ? <p class="explain-text muted">{OPAQUE_CHANGE}</p> : <TextRuns runs={runs} />}
    </details>
  );
}
