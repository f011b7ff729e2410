import type { JSX } from "preact";
import { OPAQUE_CHANGE } from "../../features/trace/explain/labels.ts";
import type { Departure } from "../../features/trace/explain/types.ts";

/** The exact text at which a request departs from an earlier one. */
export function DepartureQuote({ departure }: { departure: Departure }): JSX.Element {
  const { same, before, after, sameAfter } = departure;
  if (!before && !after) return <p class="explain-quote muted">{OPAQUE_CHANGE}</p>;
  return (
    <p class={same || sameAfter ? "explain-quote" : "explain-quote whole"}>
      {same}
      {before && <del>{before}</del>}
      {after && <ins>{after}</ins>}
      {sameAfter}
    </p>
  );
}
