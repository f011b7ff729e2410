import type { Query } from "../../features/trace/server/route_query.ts";
import { searchText } from "./route.ts";
import type { Transport } from "./transport.ts";

/** The address of one of the server's routes, with the token. */
export function apiUrl(path: string, query: Query = {}): string {
  return `api/${path}${searchText({ ...query, token: new URLSearchParams(location.search).get("token") ?? "" })}`;
}

/** The JSON that a route answers with. Throws the server's own words when it refuses. */
export async function fetchJson(path: string, query: Query, signal?: AbortSignal): Promise<unknown> {
  const [response, data] = await fetch(apiUrl(path, query), { signal })
    .then(async (response) => [response, await response.json()] as const)
    .catch((cause) => {
      const advice = "If it has stopped, run /trace-view in Pi, or pi-logbook view, and open the new address.";
      throw new Error(`The viewer's server does not answer. ${advice}`, { cause });
    });
  if (!response.ok) throw new Error(data.error);
  return data;
}

/** Reaches sessions through the server that sent the page. */
export const serverTransport: Transport = {
  ask: (session, name, query, signal) => fetchJson(`session/${name}`, { ...query, session }, signal),
  downloadUrl: (session) => apiUrl("download", { session }),
};
