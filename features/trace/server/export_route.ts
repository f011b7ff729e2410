import type { Handler } from "hono";
import { exportFileName } from "../export/export_file_name.ts";
import { exportSession } from "../export/export_session.ts";
import type { SessionRegistry } from "./session_registry.ts";

/** Answers with a session's export, as a download. */
export function exportRoute(sessions: SessionRegistry): Handler {
  return async ({ req, body }) => {
    const trace = sessions.traceOf(req.query("session") ?? "");
    const { html, masked, damagedCalls } = await exportSession(trace);
    return body(html, 200, {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Disposition": `attachment; filename="${exportFileName(trace.session.header.id)}"`,
      "X-Masked": String(masked),
      "X-Damaged-Calls": String(damagedCalls.length),
    });
  };
}
