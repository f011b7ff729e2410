// The entry of an exported page: the viewer, answering its own questions from the two files inside the page.
import { render } from "preact";
import { errorMessage } from "../../features/_shared/error_message.ts";
import { type ByteSource, createMemorySource } from "../../features/sessions/byte_source.ts";
import { answer } from "../../features/trace/server/session_routes.ts";
import { parseTrace } from "../../features/trace/store/parse_trace.ts";
import { startApp } from "../start_app.tsx";
import { Empty } from "../ui/empty.tsx";

async function unpack(id: string): Promise<Blob> {
  const text = atob(document.getElementById(id)!.textContent);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const unpacked = new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
  // The browser's own words for this are "Failed to fetch".
  return await unpacked.blob().catch((cause) => Promise.reject(new Error("Its data does not unpack.", { cause })));
}

async function toSource(name: string, file: Blob): Promise<ByteSource> {
  return createMemorySource(name, new Uint8Array(await file.arrayBuffer()));
}

async function start(): Promise<void> {
  const [sessionFile, traceFile] = await Promise.all(["session-data", "trace-data"].map(unpack));
  const trace = parseTrace({
    session: await toSource("the session", sessionFile),
    traces: [await toSource("the trace", traceFile)],
  });
  const download = URL.createObjectURL(sessionFile.slice(0, undefined, "application/jsonl"));
  startApp({
    onlySession: trace.session.header.id,
    // Through JSON, so that the page gets just what a server would send it.
    ask: async (_, name, query) => JSON.parse(JSON.stringify(await answer(trace, name, query))),
    downloadUrl: () => download,
  });
}

start().catch((error) => {
  const hint = `The file may be damaged: ask for a new copy. ${errorMessage(error)}`;
  render(<Empty title="Cannot open this session">{hint}</Empty>, document.body);
});
