import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { errorMessage } from "../../_shared/error_message.ts";

const PORTS_TRIED = 100;
const MAX_CONNECTIONS = 64;
// Longer than a page's wait for an update, so only a client that has stopped reading is dropped.
const IDLE_MS = 60_000;

/** Serves `fetch` on 127.0.0.1, at the first free one of 100 ports from `firstPort`, or at any port for 0. */
export async function listen(
  fetch: (request: Request) => Response | Promise<Response>,
  firstPort: number,
): Promise<{ server: Server; port: number }> {
  const lastPort = Math.min(65_535, firstPort + PORTS_TRIED - 1);
  for (let port = firstPort; port <= lastPort; port++) {
    const server = createServer(getRequestListener(fetch, { overrideGlobalObjects: false }));
    server.maxConnections = MAX_CONNECTIONS;
    server.timeout = IDLE_MS;
    try {
      await once(server.listen(port, "127.0.0.1"), "listening");
      return { server, port: (server.address() as AddressInfo).port };
    } catch (error) {
      // Windows reports its reserved ports as EACCES.
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EADDRINUSE" || (code === "EACCES" && port >= 1024)) continue;
      throw new Error(`Cannot listen on 127.0.0.1:${port}: ${errorMessage(error)}`, { cause: error });
    }
  }
  throw new Error(`Cannot start the viewer: every port from ${firstPort} to ${lastPort} is busy`);
}
