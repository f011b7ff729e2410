import type { JSX } from "preact";

/** Stands in for data that is on its way, or that could not be had. */
export function Pending({ error }: { error?: string }): JSX.Element {
  return error ? <p class="pending failed" role="alert">{error}</p> : <p class="pending loading">Loading…</p>;
}
