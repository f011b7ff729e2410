import { resolve } from "node:path";
import { readHeader } from "../../sessions/read_header.ts";
import { createApp } from "./create_app.ts";
import { createSessionRegistry } from "./session_registry.ts";
import { createToken, viewerPath } from "./viewer_address.ts";

/** Which sessions a viewer lists. */
export interface ViewerOptions {
  /** The project whose sessions come first, and whose Pi settings count. By default the current folder. */
  cwd?: string;
  /** The folders to list, instead of those that Pi uses. */
  folders?: readonly string[];
}

/** The viewer, for any server that takes a fetch handler. */
export interface Viewer {
  /** Answers a request. It serves only loopback host names, and data only with the token. */
  fetch(request: Request): Promise<Response>;
  /**
   * The address of the home page, or of a session file's page, with the token and without the origin.
   * The file may lie anywhere. Throws when it is no Pi session.
   */
  path(sessionFile?: string): string;
}

/**
 * Creates the viewer as a fetch handler. It opens no port, writes nothing, and has nothing to close.
 * Needs read permission for Pi's folders and the projects' traces, the `PI_*` variables and the home folder's name.
 *
 * @example
 * ```ts
 * import { findSession } from "@pi-logbook/pi-logbook/sessions";
 * import { createViewer } from "@pi-logbook/pi-logbook/trace";
 *
 * const viewer = createViewer();
 * const address = `http://127.0.0.1:8000${viewer.path(findSession("demo"))}`;
 * // To serve it: Deno.serve({ hostname: "127.0.0.1", port: 8000 }, viewer.fetch);
 * const page = await viewer.fetch(new Request(address));
 * console.log(page.status, (await page.text()).length);
 * ```
 */
export function createViewer(options: ViewerOptions = {}): Viewer {
  const token = createToken();
  const sessions = createSessionRegistry(options);
  const app = createApp(sessions, token);
  return {
    fetch: async (request) => await app.fetch(request),
    path(sessionFile) {
      if (sessionFile === undefined) return viewerPath(token);
      const file = resolve(sessionFile);
      return viewerPath(token, sessions.keyOf(file, readHeader(file).id));
    },
  };
}
