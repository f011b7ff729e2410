/** Where the search for a free port starts by default. */
export const DEFAULT_PORT = 7890;

/** A new unguessable token. */
export function createToken(): string {
  return crypto.randomUUID().replaceAll("-", "");
}

/** The path, query and fragment of the home page or of a session's page. */
export function viewerPath(token: string, sessionId?: string): string {
  return `/?token=${token}${sessionId === undefined ? "" : `#/s/${encodeURIComponent(sessionId.toWellFormed())}`}`;
}
