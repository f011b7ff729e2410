import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Query } from "../../features/trace/server/route_query.ts";

/** How the page reaches a session: through the server, or in memory in an exported file. */
export interface Transport {
  /** Asks one of the session routes. */
  ask(sessionId: string, name: string, query: Query, signal?: AbortSignal): Promise<unknown>;
  /** Where the session's JSONL can be downloaded. */
  downloadUrl(sessionId: string): string;
  /** Set when the page holds just this session, which never changes. */
  onlySession?: string;
}

/** Holds the page's {@linkcode Transport}. */
export const TransportContext = createContext<Transport | undefined>(undefined);

/** The page's {@linkcode Transport}. */
export function useTransport(): Transport {
  return useContext(TransportContext)!;
}
