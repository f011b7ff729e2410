import type { JSX } from "preact";
import { CAUSE_LABELS } from "../../features/trace/explain/cache_labels.ts";
import type { CallSummary } from "../../features/trace/types.ts";
import { useMissCause } from "./use_miss_cause.ts";

/** Marks a call that missed the prompt cache. */
export function CacheBadge({ call }: { call: CallSummary }): JSX.Element | null {
  const cause = useMissCause(call.number);
  if (!cause) return null;
  return <span class="badge warn explain-badge" title={`Cache miss: ${CAUSE_LABELS[cause]}`}>cache miss</span>;
}
