import type { SESSION_ROUTES } from "../../features/trace/server/session_routes.ts";

/** The name of a session route. */
export type RouteName = keyof typeof SESSION_ROUTES;

/** What that route answers with. */
export type Answer<Name extends RouteName> = Awaited<ReturnType<(typeof SESSION_ROUTES)[Name]>>;

/** A route's parameters. */
export type AskQuery = Record<string, string | number | undefined>;

/** Asks one of the open session's routes. */
export type Ask = <Name extends RouteName>(name: Name, query?: AskQuery) => Promise<Answer<Name>>;
