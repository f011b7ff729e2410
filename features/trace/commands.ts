import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { errorMessage } from "../_shared/error_message.ts";
import { formatBytes, formatCounted } from "../_shared/format_figures.ts";
import { createFileSource } from "../sessions/file_source.ts";
import { openBrowser } from "./open_browser.ts";
import { DEFAULT_PORT } from "./server/viewer_address.ts";
import { ensureViewer, runningViewer } from "./shared_viewer.ts";
import { saveTraceEnabled, traceSettingsPath } from "./store/trace_settings.ts";
import type { TracedSession } from "./traced_session.ts";

const isPort = (flag: unknown): boolean =>
  /^\d+$/.test(String(flag).trim()) && Number(flag) >= 1 && Number(flag) <= 65535;

/** Shows the session in this Pi's viewer, starting that if need be, and gives its address. */
async function serve(session: TracedSession, portFlag: unknown): Promise<string> {
  const onFault = (error: unknown): void =>
    session.tell(`The trace viewer stopped: ${errorMessage(error)}. /trace-view starts it again.`, "warning");
  return session.showIn(await ensureViewer(isPort(portFlag) ? Number(portFlag) : DEFAULT_PORT, onFault));
}

/** Starts the viewer that `--pi-trace-port` asks for. */
export async function serveFromFlag(session: TracedSession, portFlag: unknown): Promise<void> {
  try {
    if (!isPort(portFlag)) {
      throw new Error(`Cannot use --pi-trace-port "${portFlag}": a port is a whole number from 1 to 65535`);
    }
    session.tell(`Trace viewer: ${await serve(session, portFlag)}`, "info");
  } catch (error) {
    session.tell(errorMessage(error), "error");
  }
}

async function describe(session: TracedSession): Promise<string> {
  const { tracer } = session;
  const viewer = await runningViewer();
  const path = tracer?.store.path;
  const recording = tracer
    ? [
      `Tracing is on: ${formatCounted(tracer.counts.calls, "call")} recorded and ${
        formatCounted(tracer.counts.masked, "secret")
      } masked since the session was opened, counting each place.`,
      path
        ? `Trace: ${path} (${formatBytes(createFileSource(path).size())})`
        : `Trace: in memory only (${session.memoryCause})`,
      ...tracer.source === "hook"
        ? ["This Pi shows only agent turns, and before later extensions have changed them."]
        : [],
    ]
    : ["Tracing is off. /trace-view on resumes it."];
  const address = viewer ? session.showIn(viewer) : "not running; /trace-view starts it";
  return [...recording, `Viewer: ${address}`, `Settings: ${traceSettingsPath()}`].join("\n");
}

function switchTracing(session: TracedSession, enabled: boolean): string {
  session.setEnabled(enabled);
  const state = `Tracing is ${enabled ? "on" : "off"}`;
  try {
    saveTraceEnabled(enabled);
  } catch (error) {
    throw new Error(`${state} for this session only. ${errorMessage(error)}`);
  }
  return `${state}, here and in sessions opened from now on.`;
}

/** Runs `/trace-view`. */
export async function runTraceView(
  args: string,
  session: TracedSession,
  portFlag: unknown,
  ctx: ExtensionContext,
): Promise<void> {
  const word = args.trim().toLowerCase();
  try {
    if (word === "status") session.tell(await describe(session), "info");
    else if (word === "on" || word === "off") session.tell(switchTracing(session, word === "on"), "info");
    else if (word !== "") {
      throw new Error(`Unknown argument "${args.trim()}". Use /trace-view, or /trace-view status, on or off.`);
    } else {
      const url = await serve(session, portFlag);
      session.tell(`Trace viewer: ${url}`, "info");
      // The address is on the screen, which is all that helps on a machine with no browser.
      if (ctx.mode === "tui") openBrowser(url).catch(() => {});
    }
  } catch (error) {
    session.tell(errorMessage(error), "error");
  }
}
