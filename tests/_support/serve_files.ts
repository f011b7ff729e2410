import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type LoopbackServer, serveOnLoopback } from "../../scripts/support/serve_on_loopback.ts";

/** Serves a folder's files over HTTP on loopback. */
export function serveFiles(folder: string): Promise<LoopbackServer> {
  return serveOnLoopback(async ({ url }, response) => {
    const content = await readFile(join(folder, new URL(url!, "http://127.0.0.1").pathname)).catch(() => undefined);
    response.writeHead(content ? 200 : 404).end(content);
  });
}
