import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { createDebugLog } from "../_shared/debug_log.ts";
import { guard } from "../_shared/guard.ts";
import { branchSummaryDetails, compactionDetails } from "./capture/summary_details.ts";
import { closeViewer, handViewerOver, runningViewer } from "./shared_viewer.ts";
import { startTracedSession, type TracedSession } from "./traced_session.ts";

const PORT_FLAG = "pi-trace-port";
const ARGUMENTS = [
  { value: "status", label: "status", description: "Where the trace is, and what was recorded" },
  { value: "on", label: "on", description: "Record model calls" },
  { value: "off", label: "off", description: "Stop recording" },
];

/** Records every model call, and serves the viewer on request. */
export default function trace(pi: ExtensionAPI): void {
  const log = createDebugLog("pi-logbook:trace");
  let session: TracedSession | undefined;
  let usesHooks = false;

  async function useHooksIfNeeded(): Promise<void> {
    if (usesHooks || session?.tracer?.source !== "hook") return;
    usesHooks = true;
    (await import("./capture/capture_by_hooks.ts")).captureByHooks(pi, () => session?.tracer, log);
  }

  pi.registerFlag(PORT_FLAG, {
    type: "string",
    description: "Start the trace viewer with the session, on the first free port from this one",
  });
  pi.registerCommand("trace-view", {
    description: "Open the trace viewer, or: status, on, off",
    getArgumentCompletions(typed) {
      // While a list is open Enter only takes its item, so a word that is already whole gets none.
      const word = typed.trim().toLowerCase();
      const items = ARGUMENTS.filter(({ value }) => value.startsWith(word) && value !== word);
      return items.length > 0 ? items : null;
    },
    handler: async (args, ctx) =>
      await guard(log, async () => {
        if (session) await (await import("./commands.ts")).runTraceView(args, session, pi.getFlag(PORT_FLAG), ctx);
        await useHooksIfNeeded();
      })(),
  });

  pi.on(
    "session_start",
    guard(log, async ({ reason }, ctx) => {
      session?.close();
      const started = session = startTracedSession(ctx, log);
      await useHooksIfNeeded();
      const viewer = await runningViewer();
      const port = pi.getFlag(PORT_FLAG);
      if (viewer) started.showIn(viewer);
      else if (port !== undefined && reason === "startup") {
        await (await import("./commands.ts")).serveFromFlag(started, port);
      }
    }),
  );
  pi.on(
    "session_shutdown",
    guard(log, async ({ reason }) => {
      guard(log, () => session?.close())();
      session = undefined;
      if (reason === "quit") await closeViewer();
      else handViewerOver();
    }),
  );

  pi.on(
    "agent_start",
    guard(log, () => {
      session?.tracer?.learnSecrets();
      session?.feed.setRunning(true);
    }),
  );
  pi.on("agent_end", guard(log, () => session?.feed.setRunning(false)));
  pi.on(
    "message_end",
    guard(log, () => {
      session?.tracer?.flush();
      session?.feed.changed();
    }),
  );

  pi.on(
    "tool_execution_start",
    guard(log, ({ toolCallId, toolName }) => {
      session?.tracer?.beginTool(toolCallId);
      session?.feed.tool(toolCallId, toolName, true);
    }),
  );
  pi.on(
    "tool_execution_update",
    guard(
      log,
      ({ toolCallId, toolName, partialResult }) => session?.feed.tool(toolCallId, toolName, true, partialResult),
    ),
  );
  pi.on(
    "tool_execution_end",
    guard(log, ({ toolCallId, toolName, isError, durationMs }) => {
      session?.tracer?.endTool(toolCallId, toolName, isError, durationMs);
      session?.feed.tool(toolCallId, toolName, false);
    }),
  );

  pi.on(
    "session_before_compact",
    guard(log, (event) => session?.tracer?.beginSummary("compaction", event.signal, () => compactionDetails(event))),
  );
  pi.on(
    "session_compact",
    guard(log, ({ compactionEntry: { id, summary } }) => session?.tracer?.endSummary({ entryId: id, summary })),
  );
  pi.on(
    "session_compact_failed",
    guard(log, ({ errorMessage }) => session?.tracer?.endSummary({ error: errorMessage ?? "Cancelled" })),
  );
  pi.on(
    "session_before_tree",
    guard(
      log,
      (event) => session?.tracer?.beginSummary("branch_summary", event.signal, () => branchSummaryDetails(event)),
    ),
  );
  pi.on(
    "session_tree",
    guard(log, ({ summaryEntry }) => {
      session?.tracer?.endSummary({ entryId: summaryEntry?.id, summary: summaryEntry?.summary });
      session?.feed.changed();
    }),
  );
}
