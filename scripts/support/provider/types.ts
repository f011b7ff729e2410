import type { IncomingHttpHeaders } from "node:http";

/** The APIs that the scripted provider speaks, by Pi's names for them. */
export const APIS = ["openai-completions", "openai-responses", "anthropic-messages", "google-generative-ai"] as const;
export type Api = typeof APIS[number];

/** One HTTP request that the provider received. */
export interface ProviderRequest {
  /** From 1, in order of arrival. */
  number: number;
  api: Api;
  url: string;
  headers: IncomingHttpHeaders;
  /** The body as it was sent. */
  readonly body: string;
  readonly json: Record<string, unknown>;
  readonly model: string;
  /** The last message as JSON text: enough for a script to tell which prompt or tool result it answers. */
  readonly lastMessage: string;
  /** Whether Pi asks for a compaction or branch summary. */
  readonly isSummary: boolean;
  /** Whether the client hung up before the reply ended. */
  aborted: boolean;
}

export interface ToolCall {
  name: string;
  arguments: Record<string, unknown>;
}

/** Token counts; `input` leaves out the cached tokens, as in Pi. */
export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** What the provider answers. */
export interface Reply {
  text?: string;
  thinking?: string;
  tools?: ToolCall[];
  /** Other than 200, an HTTP error whose message is `text`. */
  status?: number;
  headers?: Record<string, string>;
  /** The pause before each word, in milliseconds. */
  delay?: number;
  /** Holds the stream after this many words (of thinking, then text) until the promise resolves. */
  hold?: { afterWords: number; until: Promise<unknown> };
  /** After the words: cut the connection, never finish, or report that the token limit was reached. */
  end?: "drop" | "hang" | "length";
  /** Reports nothing read from the cache, whatever the prefix. */
  cacheMiss?: boolean;
  /** Replaces computed figures. */
  usage?: Partial<Usage>;
}

/** Gives the reply to a request; a string is its text. No header is sent until a returned promise resolves. */
export type Script = (request: ProviderRequest) => Reply | string | Promise<Reply | string>;

/** A reply with everything that a wire format needs. */
export interface Answer {
  id: string;
  model: string;
  thinking: string[];
  text: string[];
  tools: (ToolCall & { id: string })[];
  cutOff: boolean;
  usage: Usage;
}

/** One server-sent event. `word` marks those that carry a word, where a stream can be slowed or held. */
export interface WireEvent {
  name?: string;
  data: unknown;
  word?: boolean;
}

/** How one API lays out a request and streams an answer. */
export interface WireFormat {
  /** The field of the body that holds the conversation. */
  messagesField: string;
  /** The fields that come before the conversation in the cached prefix. */
  preambleFields: string[];
  events(answer: Answer): Iterable<WireEvent>;
}
