import type { JSX } from "preact";
import type { CallSummary } from "../../features/trace/types.ts";
import { callHref } from "../lib/route.ts";
import { useSession } from "../session/session_store.ts";

/** A call's number, as a link to what the model saw. */
export function CallNumber({ call: { number } }: { call: CallSummary }): JSX.Element {
  const label = `Call ${number}: see what the model saw`;
  return <a class="call-number" href={callHref(useSession().id, number)} title={label} aria-label={label}>#{number}</a>;
}
