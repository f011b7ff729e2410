import { useComputed } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import type { CallSummary } from "../../features/trace/types.ts";
import { useSession } from "../session/session_store.ts";

const PAUSE_MS = 1000;

/** How many of these calls have ended. */
export const settledCount = (calls: readonly CallSummary[]): number =>
  calls.filter((call) => call.status !== "running").length;

/** How many calls have ended, at most once a second. Answers about a whole live session are asked again on it. */
export function useSettledCount(): number {
  const { calls } = useSession();
  const count = useComputed(() => settledCount(calls.value)).value;
  const [shown, setShown] = useState(count);
  const shownAt = useRef(0);
  useEffect(() => {
    if (count === shown) return;
    const timer = setTimeout(() => {
      shownAt.current = Date.now();
      setShown(count);
    }, Math.max(0, shownAt.current + PAUSE_MS - Date.now()));
    return () => clearTimeout(timer);
  }, [count]);
  return shown;
}
