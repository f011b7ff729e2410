import { once } from "node:events";
import process from "node:process";
import type { CliCommand } from "../../_shared/cli_command.ts";
import { errorMessage } from "../../_shared/error_message.ts";
import { printNote, printText } from "../../_shared/print.ts";
import { findSession } from "../../sessions/find_session.ts";
import { openBrowser } from "../open_browser.ts";
import { createViewer } from "../server/create_viewer.ts";
import { listen } from "../server/listen.ts";
import { DEFAULT_PORT } from "../server/viewer_address.ts";

/** `pi-logbook view`. */
export const command: CliCommand = {
  usage: "[SESSION] [--port N] [--no-open]",
  help: `Prints the viewer's address and serves it on 127.0.0.1 until Ctrl+C. It only reads.
With SESSION, the address leads to that session; otherwise to the list of all sessions.

  --port N    the first port to try (default ${DEFAULT_PORT}; 0 for any free port)
  --no-open   do not open a browser`,
  options: { port: { type: "string" }, "no-open": { type: "boolean" } },
  arity: [0, 1],
  async run({ positionals: [session], values }) {
    const firstPort = String(values.port ?? DEFAULT_PORT);
    if (!/^\d+$/.test(firstPort) || Number(firstPort) > 65_535) {
      throw new Error(`Cannot use port "${firstPort}": give a whole number from 0 to 65535`);
    }
    const viewer = createViewer();
    const path = viewer.path(session === undefined ? undefined : findSession(session));
    const { server, port } = await listen(viewer.fetch, Number(firstPort));
    const url = `http://127.0.0.1:${port}${path}`;
    printText(url);
    if (process.stderr.isTTY) printNote("Press Ctrl+C to stop.");
    if (!values["no-open"]) {
      await openBrowser(url).catch((error) =>
        printNote(`Open that address in a browser. None was started: ${errorMessage(error)}`)
      );
    }
    await once(server, "close");
  },
};
