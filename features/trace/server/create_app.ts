import { gzipSync } from "node:zlib";
import { type Context, Hono } from "hono";
import { errorMessage } from "../../_shared/error_message.ts";
import { WEB_STYLE } from "../web_style.generated.ts";
import { awaitUpdate } from "./await_update.ts";
import { exportRoute } from "./export_route.ts";
import { guardOrigin, requireToken } from "./guard_requests.ts";
import { RequestError } from "./route_query.ts";
import { searchRoute } from "./search_route.ts";
import { sessionList } from "./session_list.ts";
import type { SessionRegistry } from "./session_registry.ts";
import { answer } from "./session_routes.ts";
import { sessionStream } from "./session_stream.ts";
import { WEB_SCRIPT } from "./web_script.generated.ts";

const PAGE = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>pi-logbook</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="app.css">
<script type="module" src="app.js"></script>
</head>
<body></body>
</html>
`;

// A streamed word should not wait to be compressed.
const FEWEST_TO_COMPRESS = 16_000;

function send(context: Context, text: string, type: string): Response {
  context.header("Content-Type", `${type}; charset=utf-8`);
  const isWorthIt = text.length > FEWEST_TO_COMPRESS;
  if (!isWorthIt || !context.req.header("Accept-Encoding")?.includes("gzip")) return context.body(text);
  return context.body(new Uint8Array(gzipSync(text, { level: 1 })), 200, { "Content-Encoding": "gzip" });
}

/** The viewer's routes: the page for anyone on this machine, and the data for those who have the token. */
export function createApp(sessions: SessionRegistry, token: string): Hono {
  const app = new Hono();
  app.use(guardOrigin);
  app.use("/api/*", requireToken(token));

  app.get("/", (context) => context.html(PAGE));
  app.get("/app.js", (context) => send(context, WEB_SCRIPT, "text/javascript"));
  app.get("/app.css", (context) => send(context, WEB_STYLE, "text/css"));

  app.get("/api/sessions", async ({ req, json }) => json(await sessionList(sessions, req.query(), req.raw.signal)));
  app.get("/api/search", searchRoute(sessions));
  app.get("/api/export", exportRoute(sessions));
  app.get("/api/download", ({ req, body }) => {
    const key = req.query("session") ?? "";
    return body(sessionStream(sessions.sourcesOf(key).session), 200, {
      "Content-Type": "application/jsonl",
      "Content-Disposition": `attachment; filename="${key.replace(/[^\w.-]/g, "_")}.jsonl"`,
    });
  });
  app.get("/api/session/updates", async (context) => {
    const update = await awaitUpdate(sessions, context.req.query(), context.req.raw.signal);
    return send(context, JSON.stringify(update), "application/json");
  });
  app.get("/api/session/:name", async ({ req, body }) => {
    const data = await answer(sessions.traceOf(req.query("session") ?? ""), req.param("name"), req.query());
    return body(JSON.stringify(data), 200, { "Content-Type": "application/json" });
  });

  app.notFound(({ req, json }) => json({ error: `Cannot ${req.method} "${req.path}": no such route` }, 404));
  app.onError((error, { json }) =>
    json({ error: errorMessage(error) }, error instanceof RequestError ? error.status : 500)
  );
  return app;
}
