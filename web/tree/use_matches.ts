import { useMemo } from "preact/hooks";
import { useAnswer } from "../lib/use_answer.ts";
import { useSession } from "../session/session_store.ts";

/** The entries whose text holds every word, or `undefined` while there is nothing to filter by. */
export function useMatches(words: string): ReadonlySet<string> | undefined {
  const session = useSession();
  const q = words.trim();
  const { data } = useAnswer("matches", { q }, [q && session.nodes.value.length]);
  return useMemo(() => data ? new Set(data) : undefined, [data]);
}
