import type { Message } from "../../sessions/types.ts";

/** The fields of Pi's model that a trace keeps. */
export interface CalledModel {
  provider: string;
  id: string;
  api: string;
  contextWindow?: number;
  cost?: { input: number; output: number; cacheRead: number; cacheWrite: number };
  promptCache?: Record<string, number | undefined>;
}

/** The fields of Pi's request options that tell what a call is for. */
export interface CallOptions {
  sessionId?: string;
  signal?: AbortSignal;
  maxTokens?: number;
  reasoning?: string;
  cacheRetention?: string;
  /** Only the agent loop's options have this. */
  convertToLlm?: unknown;
}

/** The fields of Pi's stream events that a trace reads. */
export interface StreamEvent {
  type: string;
  contentIndex?: number;
  delta?: string;
  partial?: Message;
}

/** Hears of one call. Each call has its own, so overlapping calls cannot mix. No method throws or rejects. */
export interface CallObserver {
  /** The payload that is about to be sent. It must not change until a returned promise resolves. */
  payload(payload: unknown): void | Promise<void>;
  response(response: { status: number; headers: Record<string, string> }): void;
  event(event: StreamEvent): void;
  end(answer: Message): void;
}
