import type { ComponentChildren, JSX } from "preact";
import { formatCost, formatElapsed } from "../../features/_shared/format_figures.ts";
import { promptTokens } from "../../features/sessions/read_usage.ts";
import { sourceLabel } from "../../features/trace/explain/call_labels.ts";
import type { CallSummary } from "../../features/trace/types.ts";
import { CacheBadge } from "../explain/cache_badge.tsx";
import { formatCacheShare, formatMoment, formatShort } from "../lib/format.ts";
import { callHref } from "../lib/route.ts";
import { useSession } from "../session/session_store.ts";
import { callDuration, countedNames, KIND_NAMES, STATUS_TONES } from "./call_text.ts";

interface Column {
  name: string;
  heading: string;
  hint?: string;
  cell(call: CallSummary): ComponentChildren;
}

const elapsed = (ms: number | undefined): string => ms === undefined ? "" : formatElapsed(ms);

const COLUMNS: Column[] = [
  {
    name: "number",
    heading: "#",
    cell: (call) => <span title={formatMoment(call.startedAt || undefined)}>{call.number}</span>,
  },
  {
    name: "kind",
    heading: "Kind",
    cell: (call) => (
      <>
        <i class={`status-dot ${STATUS_TONES[call.status]}`} role="img" aria-label={call.status} title={call.status} />
        {KIND_NAMES[call.kind]} {call.turn !== undefined && <span class="muted">turn {call.turn}</span>}
      </>
    ),
  },
  {
    name: "prompt",
    heading: "Prompt",
    cell: (call) => (
      <>
        {call.status !== "ok" && <span class={`badge ${STATUS_TONES[call.status]}`}>{call.status}</span>}

        <CacheBadge call={call} />
        <span title={call.prompt}>{call.prompt}</span>
      </>
    ),
  },
  { name: "tools", heading: "Tools", cell: (call) => countedNames(call.toolNames) },
  { name: "model", heading: "Model", cell: (call) => call.model },
  { name: "api", heading: "API", cell: (call) => call.api },
  {
    name: "source",
    heading: "Source",
    hint: "How the call is known",
    cell: sourceLabel,
  },
  { name: "requests", heading: "Req.", hint: "HTTP requests", cell: (call) => call.requestCount },
  {
    name: "wait",
    heading: "TTFT",
    hint: "Time to first token",
    cell: ({ firstTokenAt, startedAt }) => elapsed(firstTokenAt && firstTokenAt - startedAt),
  },
  { name: "time", heading: "Time", cell: (call) => elapsed(callDuration(call)) },
  {
    name: "in",
    heading: "In",
    hint: "Prompt tokens, cached or not",
    cell: ({ usage }) => usage && formatShort(promptTokens(usage)),
  },
  { name: "out", heading: "Out", hint: "Output tokens", cell: ({ usage }) => usage && formatShort(usage.output) },
  {
    name: "cache",
    heading: "Cache",
    hint: "Share of the prompt read from the cache",
    cell: ({ usage }) => usage && usage.totalTokens > 0 && formatCacheShare(usage),
  },
  { name: "cost", heading: "Cost", cell: ({ usage }) => usage && formatCost(usage.cost.total) },
];

/** The headings of the list of calls. */
export function CallHeadings(): JSX.Element {
  return (
    <div class="call-row call-headings">
      {COLUMNS.map(({ name, heading, hint }) => (
        <span key={name} class={`call-${name}-cell`} title={hint}>{heading}</span>
      ))}
    </div>
  );
}

/** A call's row. A prompt that the row above has too is dimmed, so that each new prompt stands out. */
export function CallRow(
  { call, previous, tab, selected }: { call: CallSummary; previous?: CallSummary; tab?: string; selected: boolean },
): JSX.Element {
  const repeats = previous !== undefined && previous.prompt === call.prompt && call.turn !== 1;
  return (
    <a
      class={`call-row call-of-${call.kind}${repeats ? " repeats" : ""}`}
      href={callHref(useSession().id, call.number, tab)}
      tabIndex={-1}
      aria-current={selected}
    >
      {COLUMNS.map(({ name, cell }) => <span key={name} class={`call-${name}-cell`}>{cell(call)}</span>)}
    </a>
  );
}
