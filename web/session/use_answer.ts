import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { errorMessage } from "../../features/_shared/error_message.ts";
import type { Answer, AskQuery, RouteName } from "./ask.ts";
import { useSession } from "./session_store.ts";

/** An answer that may not have come yet. */
export interface Answered<Data> {
  data?: Data;
  error?: string;
  /** Whether `data` still answers an earlier question. */
  stale?: boolean;
}

/**
 * Asks a session route, and again when the query or a dependency changes or the connection returns. The old answer
 * stays until the new one comes. One request runs at a time, so a busy session cannot pile them up.
 */
export function useAnswer<Name extends RouteName>(
  name: Name,
  query: AskQuery = {},
  dependencies: unknown[] = [],
): Answered<Answer<Name>> {
  const session = useSession();
  const question = JSON.stringify([name, query]);
  const [state, setState] = useState<Answered<Answer<Name>> & { question?: string }>({});
  const turn = useRef<Promise<unknown>>(Promise.resolve());
  useLayoutEffect(() => {
    let superseded = false;
    turn.current = turn.current.then(() =>
      superseded ? undefined : session.ask(name, query).then(
        (data) => setState({ data, question }),
        (error) =>
          setState((old) => old.data && old.question === question ? old : { error: errorMessage(error), question }),
      )
    );
    return () => void (superseded = true);
  }, [question, session.recoveries.value, ...dependencies]);
  return state.question === question ? state : { data: state.data, stale: true };
}
