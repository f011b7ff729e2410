import type { JSX } from "preact";
import { formatCount } from "../../features/_shared/format_figures.ts";
import {
  CAUSE_LABELS,
  costLabel,
  prefixLabel,
  recurringLabel,
  reportedLabel,
} from "../../features/trace/explain/cache_labels.ts";
import type { CallSummary } from "../../features/trace/types.ts";
import { useAnswer } from "../session/use_answer.ts";
import { CallLink } from "./call_link.tsx";
import { DepartureQuote } from "./departure_quote.tsx";
import { useMissCause } from "./use_miss_cause.ts";

function MissCard({ call }: { call: CallSummary }): JSX.Element | null {
  const { data } = useAnswer("cache", { call: call.number }, [call]);
  if (!data?.miss || data.number !== call.number) return null;
  const { miss, departure, recurring } = data;
  return (
    <details class="explain explain-cache" open>
      <summary>
        <strong>Cache miss: {CAUSE_LABELS[miss.cause]}</strong>
        <span class="muted">{formatCount(miss.tokens)} tokens paid for again, {costLabel(miss.extraCost)}</span>
      </summary>
      <dl class="facts">
        <dt>Provider reported</dt>
        <dd>{reportedLabel(data)}</dd>
        <dt>Request</dt>
        <dd>
          {prefixLabel(data)}. {departure && <CallLink number={call.number} tab="changes">All changes</CallLink>}
          {departure && <DepartureQuote departure={departure} />}
        </dd>
        <dt>Likely cause</dt>
        <dd>{miss.explanation}</dd>
        {recurring && <dt>Keeps changing</dt>}
        {recurring && <dd>{recurringLabel(recurring)}</dd>}
      </dl>
    </details>
  );
}

/** Why a call missed the prompt cache. A call that did not shows nothing. */
export function CacheCard({ call }: { call: CallSummary }): JSX.Element | null {
  return useMissCause(call.number) ? <MissCard call={call} /> : null;
}
