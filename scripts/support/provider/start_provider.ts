import { Buffer } from "node:buffer";
import type { IncomingMessage, ServerResponse } from "node:http";
import { serveOnLoopback } from "../serve_on_loopback.ts";
import { type CacheMode, createPromptCache } from "./prompt_cache.ts";
import { streamReply } from "./stream_reply.ts";
import type { Answer, Api, ProviderRequest, Reply, Script } from "./types.ts";
import { WIRE_FORMATS } from "./wire_formats.ts";

export interface ProviderOptions {
  /** By default every request is answered with `Reply <number>.` */
  script?: Script;
  cache?: CacheMode;
  /** Set to false where the bodies would fill the memory. */
  keepRequests?: boolean;
}

/** A model provider on loopback whose replies come from a script. */
export interface Provider extends AsyncDisposable {
  /** May be replaced at any time. */
  script: Script;
  /** Replies that are given, in order, before the script is asked again. */
  queue: (Reply | string)[];
  requests: ProviderRequest[];
  /** How many requests have arrived. */
  count: number;
  /** The `baseUrl` for `models.json`. */
  baseUrl(api: Api): string;
}

const toTokens = (characters: number): number => Math.ceil(characters / 4);
const toWords = (text = ""): string[] => text.match(/\s*\S+|\s+$/g) ?? [];

function describeRequest(number: number, { url = "", headers }: IncomingMessage, chunks: Buffer[]): ProviderRequest {
  const api = url.split("/")[1] as Api;
  let body: string | undefined;
  let json: Record<string, unknown> | undefined;
  return {
    number,
    api,
    url,
    headers,
    aborted: false,
    get body() {
      return body ??= Buffer.concat(chunks).toString();
    },
    get json() {
      return json ??= JSON.parse(this.body);
    },
    get model() {
      const start = chunks[0].toString("utf8", 0, 200);
      return (/\/models\/([^:]+):/.exec(url) ?? /^\{"model":"([^"]+)"/.exec(start))?.[1] ?? String(this.json.model);
    },
    get lastMessage() {
      return JSON.stringify((this.json[WIRE_FORMATS[api].messagesField] as unknown[]).at(-1));
    },
    get isSummary() {
      return this.body.includes("You are a context summarization assistant");
    },
  };
}

export async function startProvider(options: ProviderOptions = {}): Promise<Provider> {
  const { script = ({ number }) => `Reply ${number}.`, cache = "prefix", keepRequests = true } = options;
  const measure = createPromptCache(cache);

  function toAnswer(request: ProviderRequest, bytes: number, reply: Reply): Answer {
    const { total, cached } = measure(request, bytes);
    const cacheRead = reply.cacheMiss ? 0 : toTokens(cached);
    const fresh = toTokens(total) - cacheRead;
    const cacheWrite = request.api === "anthropic-messages" && cache !== "none" ? Math.max(0, fresh - 3) : 0;
    const output = toTokens(JSON.stringify([reply.thinking, reply.text, reply.tools]).length);
    return {
      id: `scripted${request.number}`,
      model: request.model,
      thinking: toWords(reply.thinking),
      text: toWords(reply.text),
      tools: (reply.tools ?? []).map((tool, index) => ({ ...tool, id: `call_${request.number}_${index}` })),
      cutOff: reply.end === "length",
      usage: { input: fresh - cacheWrite, output, cacheRead, cacheWrite, ...reply.usage },
    };
  }

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const chunks: Buffer[] = await Array.fromAsync(incoming);
    const request = describeRequest(++provider.count, incoming, chunks);
    if (keepRequests) provider.requests.push(request);
    response.on("close", () => request.aborted = !response.writableEnded);
    const scripted = provider.queue.shift() ?? await provider.script(request);
    const reply = typeof scripted === "string" ? { text: scripted } : scripted;
    if (reply.status !== undefined && reply.status !== 200) {
      const error = { type: "api_error", code: reply.status, message: reply.text ?? "Scripted failure" };
      response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
      return void response.end(JSON.stringify({ type: "error", error }));
    }
    const bytes = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    await streamReply(response, [...WIRE_FORMATS[request.api].events(toAnswer(request, bytes, reply))], reply);
  }

  const server = await serveOnLoopback(answer);
  const provider: Provider = {
    script,
    queue: [],
    requests: [],
    count: 0,
    baseUrl: (api) => `${server.origin}/${api}`,
    [Symbol.asyncDispose]: server[Symbol.asyncDispose],
  };
  return provider;
}
