import { useMemo } from "preact/hooks";
import { useSession } from "../session/session_store.ts";
import { useAnswer } from "../session/use_answer.ts";

/** The entries whose text holds every word, or `undefined` while there is nothing to filter by. */
export function useMatches(words: string): ReadonlySet<string> | undefined {
  const session = useSession();
  const q = words.trim();
  const count = session.nodes.value.length;
  const labels = session.labels.value;
  // The whole session is searched once. While it grows, only what came since is searched again.
  const from = useMemo(() => count, [q, labels]);
  const { data: all } = useAnswer("matches", { q }, [q && labels]);
  const since = useAnswer("matches", count > from ? { q, from } : {}, [q && count]);
  const later = since.stale ? undefined : since.data;
  return useMemo(() => all ? new Set([...all, ...later ?? []]) : undefined, [all, later]);
}
