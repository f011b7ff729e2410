import { Buffer } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { createMemorySource } from "../../features/sessions/byte_source.ts";
import { parseTrace } from "../../features/trace/store/parse_trace.ts";

/** What a recipient can get out of an exported page: all its text, and the session with its calls. */
export function unpackExport(html: string) {
  const [session, trace] = [...html.matchAll(/<script type="application\/gzip" id="[\w-]+">([^<]*)</g)].map((match) =>
    gunzipSync(Buffer.from(match[1], "base64"))
  );
  return {
    text: `${html}${session}${trace}`,
    trace: parseTrace({
      session: createMemorySource("session", session),
      traces: [createMemorySource("trace", trace)],
    }),
  };
}
