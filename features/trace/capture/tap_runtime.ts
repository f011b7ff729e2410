// The only file that touches Pi's private state. No public hook sees summaries, other extensions' calls, or a payload
// after every extension has had its turn; the model runtime behind the registry sees them all.
import { errorMessage } from "../../_shared/error_message.ts";
import type { Message } from "../../sessions/types.ts";
import type { CalledModel, CallObserver, CallOptions, StreamEvent } from "./call_observer.ts";
import { type Around, wrapMethod } from "./wrap_method.ts";

/** What a call was given. Extensions pass `systemPrompt` and `tools`, where Pi passes system messages. */
export interface CallContext {
  systemPrompt?: string;
  tools?: unknown[];
  messages: Message[];
}

/** Hears of all calls. No method throws. */
export interface RuntimeObserver {
  /** Gives `undefined` to leave a call unobserved. */
  begin(model: CalledModel, context: CallContext, options: CallOptions): CallObserver | undefined;
  /** The credentials that Pi resolved for a request, from whatever source. */
  credentials(resolved: { apiKey?: string; headers?: Record<string, string | null> } | undefined): void;
}

interface Stream {
  push(event: StreamEvent): void;
  result(): Promise<Message>;
}

interface StreamOptions extends CallOptions {
  onPayload?(payload: unknown, ...rest: unknown[]): unknown;
  onResponse?(response: Parameters<CallObserver["response"]>[0], ...rest: unknown[]): unknown;
}

// A virtual model routes, then enters again with the physical one.
const VIRTUAL_API = "pi-virtual";

function observeOptions(options: StreamOptions | undefined, call: CallObserver): StreamOptions {
  return {
    ...options,
    async onPayload(payload, ...rest) {
      const replacement = await options?.onPayload?.(payload, ...rest);
      await call.payload(replacement === undefined ? payload : replacement);
      return replacement;
    },
    onResponse(response, ...rest) {
      call.response(response);
      return options?.onResponse?.(response, ...rest);
    },
  };
}

function observeStream(stream: Stream, call: CallObserver, fail: (error: unknown) => void): void {
  // A stream has one consumer, so events are seen as they go in.
  const { push } = stream;
  stream.push = (event) => {
    call.event(event);
    push.call(stream, event);
  };
  stream.result().then(call.end, fail);
}

/**
 * Shows every model call to `observer`, passing arguments, results and errors through. Gives the function that stops
 * this, or `undefined` when this Pi has no such runtime.
 */
export function tapRuntime(registry: object, observer: RuntimeObserver): (() => void) | undefined {
  const { runtime } = registry as { runtime?: Record<string, unknown> };
  if (typeof runtime?.streamSimple !== "function") return undefined;

  const aroundStream: Around = (original, args) => {
    const [model, context, options, ...rest] = args as [CalledModel, CallContext, StreamOptions | undefined];
    const call = model?.api === VIRTUAL_API ? undefined : observer.begin(model, context, options ?? {});
    if (!call) return original(...args);
    const fail = (error: unknown): void =>
      call.end({ role: "assistant", content: [], stopReason: "error", errorMessage: errorMessage(error) });
    let stream: Partial<Stream> | undefined;
    try {
      stream = original(model, context, observeOptions(options, call), ...rest) as Stream;
    } catch (error) {
      fail(error);
      throw error;
    }
    if (typeof stream?.result === "function") observeStream(stream as Stream, call, fail);
    else fail("Another extension replaced the stream, so its answer cannot be seen");
    return stream;
  };

  const aroundPrepare: Around = (original, args) => {
    const prepared = original(...args) as Promise<
      { options?: Parameters<RuntimeObserver["credentials"]>[0] } | undefined
    >;
    // Pi handles the failure itself, on the promise that it gets back.
    Promise.resolve(prepared).then((request) => observer.credentials(request?.options), () => {});
    return prepared;
  };

  const unwraps = [
    wrapMethod(runtime, "streamSimple", aroundStream),
    wrapMethod(runtime, "stream", aroundStream),
    wrapMethod(runtime, "prepareRequest", aroundPrepare),
  ];
  return () => unwraps.forEach((unwrap) => unwrap());
}
