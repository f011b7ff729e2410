import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { DebugLog } from "../../_shared/debug_log.ts";
import { guard } from "../../_shared/guard.ts";
import type { Message } from "../../sessions/types.ts";
import type { CallObserver, StreamEvent } from "./call_observer.ts";
import type { SessionTracer } from "./session_tracer.ts";

/** Records agent turns from Pi's public hooks, for a Pi whose model runtime cannot be tapped. */
export function captureByHooks(pi: ExtensionAPI, tracer: () => SessionTracer | undefined, log: DebugLog): void {
  // Hooks carry no request id. A turn takes the first payload after its context; any other is cache warming's.
  let turn: { call: CallObserver; stage: "context" | "sent" | "answering" } | undefined;

  pi.on(
    "context",
    guard(log, (event, ctx) => {
      if (!ctx.model) return;
      const active = new Set(pi.getActiveTools());
      const tools = pi.getAllTools().filter(({ name }) => active.has(name)).map((
        { name, description, parameters },
      ) => ({ name, description, parameters }));
      const context = { systemPrompt: ctx.getSystemPrompt(), tools, messages: event.messages as Message[] };
      const options = {
        sessionId: ctx.sessionManager.getSessionId(),
        convertToLlm: true,
        signal: ctx.signal,
        reasoning: pi.getThinkingLevel(),
      };
      const call = tracer()?.begin(ctx.model, context, options);
      turn = call && { call, stage: "context" };
    }),
  );
  pi.on(
    "before_provider_request",
    guard(log, ({ payload }) => {
      if (turn?.stage !== "context") return;
      turn.stage = "sent";
      return turn.call.payload(payload);
    }),
  );
  pi.on("after_provider_response", guard(log, (response) => turn?.stage === "sent" && turn.call.response(response)));
  pi.on(
    "message_update",
    guard(log, ({ assistantMessageEvent }) => {
      if (!turn) return;
      turn.stage = "answering";
      turn.call.event(assistantMessageEvent as StreamEvent);
    }),
  );
  pi.on(
    "message_end",
    guard(log, ({ message }) => {
      if (message.role !== "assistant") return;
      turn?.call.end(message as unknown as Message);
      turn = undefined;
      tracer()?.flush();
    }),
  );
}
