import type { Query } from "../../features/trace/server/route_query.ts";
import type { SearchLine } from "../../features/trace/server/search_route.ts";
import { apiUrl } from "../lib/server_transport.ts";

/** Runs a search, handing on its lines in batches as they arrive. Throws when it is refused or breaks off. */
export async function readSearch(
  query: Query,
  signal: AbortSignal,
  take: (lines: SearchLine[]) => void,
): Promise<void> {
  const broken = (cause?: unknown): never => {
    throw new Error("The search broke off: the viewer's server does not answer.", { cause });
  };
  const response = await fetch(apiUrl("search", query), { signal }).catch(broken);
  if (!response.ok) throw new Error((await response.json()).error);
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "";;) {
    const { done, value } = await reader.read().catch(broken);
    if (done) broken();
    const texts = (rest + value).split("\n");
    rest = texts.pop()!;
    const lines = texts.map((text) => JSON.parse(text) as SearchLine);
    take(lines);
    if (lines.some((line) => "end" in line)) return;
  }
}
