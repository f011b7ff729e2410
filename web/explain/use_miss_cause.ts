import { type Signal, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { MissCause } from "../../features/trace/explain/types.ts";
import type { MissRanges } from "../../features/trace/server/explain_routes.ts";
import { type SessionStore, useSession } from "../session/session_store.ts";
import { settledCount } from "./use_settled_count.ts";

interface Misses {
  ranges: Signal<MissRanges>;
  /** How many calls had ended when the ranges were asked for. */
  askedFor?: number;
  isBusy: boolean;
}

// The answer takes a pass over every call, so it waits for the page to draw, and is asked for sparingly.
const DELAY_MS = 250;

const missesBySession = new WeakMap<SessionStore, Misses>();

function follow(session: SessionStore, misses: Misses): void {
  if (misses.isBusy || !session.callsLoaded.peek() || misses.askedFor === settledCount(session.calls.peek())) return;
  misses.isBusy = true;
  setTimeout(async () => {
    misses.askedFor = settledCount(session.calls.peek());
    // A lost connection is shown elsewhere, and the next call asks again.
    misses.ranges.value = await session.ask("misses", {}).catch(() => misses.ranges.value);
    misses.isBusy = false;
    follow(session, misses);
  }, DELAY_MS);
}

/** Why a call missed the cache, if it did. All the badges of a session share one answer. */
export function useMissCause(number: number): MissCause | undefined {
  const session = useSession();
  if (!missesBySession.has(session)) missesBySession.set(session, { ranges: signal([]), isBusy: false });
  const misses = missesBySession.get(session)!;
  useEffect(() => session.calls.subscribe(() => follow(session, misses)), [session]);
  return misses.ranges.value.find(([, ranges]) => ranges.some(([first, last]) => first <= number && number <= last))
    ?.[0];
}
