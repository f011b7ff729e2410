import { signal } from "@preact/signals";
import type { Query } from "../../features/trace/server/route_query.ts";

/** What the address's fragment says. */
export interface Route {
  /** The fragment itself. `location.hash` runs ahead of it until the browser has told of the change. */
  hash: string;
  sessionId?: string;
  tab: string;
  entryId?: string;
  call?: number;
  callTab?: string;
  query: Query;
}

function parseRoute(hash: string): Route {
  const [path, search] = hash.split(/\?(.*)/);
  // Unlike decodeURIComponent, this leaves a broken escape as it is.
  const decode = (part: string): string =>
    new URLSearchParams(`v=${part.replace(/[+&]/g, encodeURIComponent)}`).get("v")!;
  const [, prefix, sessionId, tab, item, callTab] = path.split("/").map(decode);
  const query = Object.fromEntries(new URLSearchParams(search));
  if (prefix !== "s" || sessionId === undefined) return { hash, tab: "transcript", query };
  if (tab === "entry") return { hash, sessionId, tab: "transcript", entryId: item, query };
  return { hash, sessionId, tab: tab || "transcript", call: Number(item) || undefined, callTab, query };
}

/** The current {@linkcode Route}. */
export const route = signal(parseRoute(location.hash));
addEventListener("hashchange", () => {
  if (location.hash !== route.value.hash) show();
});

function show(): void {
  route.value = parseRoute(location.hash);
}

/** Goes to an address. With `replace`, Back skips the one left, as suits typing or stepping through a list. */
export function go(href: string, { replace = false } = {}): void {
  if (replace) history.replaceState(null, "", href);
  else location.hash = href;
  show();
}

/** `?name=value`, or nothing when no parameter has a value. */
export function searchText(query: Query): string {
  const text = String(
    new URLSearchParams(Object.entries(query).flatMap(([name, value]) => value ? [[name, value]] : [])),
  );
  return text && `?${text}`;
}

const encode = (part: string): string => encodeURIComponent(part.toWellFormed());

/** The address of the list of sessions. */
export const homeHref = (query: Query = {}): string => `#/${searchText(query)}`;
/** The address of a session's latest messages. */
export const sessionHref = (id: string): string => `#/s/${encode(id)}`;
/** The address of one of a session's tabs. */
export const tabHref = (id: string, tab: string, query: Query = {}): string =>
  `${sessionHref(id)}/${tab}${searchText(query)}`;
/** The address of an entry in the transcript. */
export const entryHref = (id: string, entryId: string): string => `${sessionHref(id)}/entry/${encode(entryId)}`;
/** The address of a call, or of one of its tabs. */
export const callHref = (id: string, call: number, callTab?: string, query: Query = {}): string =>
  `${sessionHref(id)}/calls/${call}${callTab ? `/${callTab}` : ""}${searchText(query)}`;
