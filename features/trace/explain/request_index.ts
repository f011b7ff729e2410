import { isRecord } from "../../_shared/is_record.ts";
import type { Message } from "../../sessions/types.ts";
import type { CallSummary, Trace } from "../types.ts";
import { extendHistory, type History } from "./history.ts";
import { messagesSince } from "./messages_since.ts";
import { createPartPool, type Part, type PartDraft } from "./part.ts";
import { type Layout, payloadLayout } from "./payload_layout.ts";
import { readItem, readPart, readTool } from "./read_item.ts";
import { sentMessage } from "./sent_message.ts";

/** What an answer rests on: the `payload` that was sent, or, without one, the `context` that Pi had prepared. */
export type Basis = "payload" | "context";

/** One call's request. Equal prompts, tool lists and histories are the same objects. */
export interface Request {
  call: CallSummary;
  basis: Basis;
  /** False for a call of an old session, whose file holds neither the system prompt nor the tools. */
  hasHead: boolean;
  system: Part;
  tools: History;
  messages: History;
  parameters: Record<string, unknown>;
  /** Estimated. */
  tokens: number;
}

/** The requests of a trace, each read once, when first asked for. Reading in call order is quickest. */
export interface RequestIndex {
  /** What a call sent: its payload, or else its context. */
  sent(call: CallSummary): Request | undefined;
  /** What Pi prepared for a call. */
  prepared(call: CallSummary): Request | undefined;
  /** Two calls in terms that can be compared, which payloads for different APIs are not. */
  comparable(a: CallSummary, b: CallSummary): [Request, Request] | undefined;
  /** What a message of the session puts in a request. */
  partsOf(message: Message): Part[];
}

function firstDifference(a: readonly unknown[], b: readonly unknown[], start: number, end: number): number {
  while (start < end && a[start] === b[start]) start++;
  return start;
}

function createRequestIndex(trace: Trace): RequestIndex {
  const pooled = createPartPool();
  const toolNames = new Map<string, string>();
  const empty: History = { length: 0, tokens: 0 };

  function remembered(read: (item: unknown) => PartDraft[]): (item: unknown) => Part[] {
    const known = new WeakMap<object, Part[]>();
    return (item) => {
      if (!isRecord(item)) return read(item).map(pooled);
      let parts = known.get(item);
      if (!parts) known.set(item, parts = read(item).map(pooled));
      return parts;
    };
  }

  /** Reads a list, skipping the items that it starts with in common with the list before. */
  function listReader(partsOf: (item: unknown) => Part[]): (items: readonly unknown[], start: number) => History {
    let last: readonly unknown[] = [];
    let lastStart = 0;
    const histories = [empty];
    return (items, start) => {
      const most = start === lastStart ? Math.min(items.length, last.length) : 0;
      let index = firstDifference(items, last, start, most);
      histories.length = index - start + 1;
      let history = histories[index - start];
      for (; index < items.length; index++) {
        histories.push(history = partsOf(items[index]).reduce(extendHistory, history));
      }
      [last, lastStart] = [items, start];
      return history;
    };
  }

  function requestReader(
    basis: Basis,
    layoutOf: (number: number) => Layout | undefined,
    partsOf: (item: unknown) => Part[],
  ): (call: CallSummary) => Request | undefined {
    const known = new WeakMap<CallSummary, Request | undefined>();
    const readTools = listReader(remembered(readTool));
    const readMessages = listReader(partsOf);
    let last: { given: readonly unknown[]; system: Part } | undefined;
    let latest: Request | undefined;

    function read(call: CallSummary): Request | undefined {
      const added = latest && basis === "context" ? messagesSince(trace.session, latest.call, call) : undefined;
      if (added) {
        const messages = added.flatMap(partsOf).reduce(extendHistory, latest!.messages);
        return latest = {
          ...latest!,
          call,
          messages,
          tokens: latest!.tokens + messages.tokens - latest!.messages.tokens,
        };
      }
      const layout = layoutOf(call.number);
      if (!layout) return undefined;
      const given = layout.system;
      if (last?.given.length !== given.length || last.given.some((piece, index) => piece !== given[index])) {
        last = { given, system: pooled({ ...readPart("system", given, toolNames), opaque: [] }) };
      }
      const { system } = last;
      const tools = readTools(layout.tools, 0);
      const messages = readMessages(layout.items, layout.start);
      const hasHead = call.source !== "reconstructed" || system.text !== "" || tools.length > 0;
      const tokens = system.tokens + tools.tokens + messages.tokens;
      return latest = { call, basis, hasHead, system, tools, messages, parameters: layout.parameters, tokens };
    }

    return (call) => {
      // A running call's payload may be yet to come.
      if (call.status === "running") return read(call);
      if (!known.has(call)) known.set(call, read(call));
      return known.get(call);
    };
  }

  function contextLayout(number: number): Layout | undefined {
    const context = trace.context(number);
    if (!context) return undefined;
    return { system: [context.systemPrompt], tools: context.tools, items: context.messages, start: 0, parameters: {} };
  }

  const partsOf = remembered((message) => {
    const sent = isRecord(message) && sentMessage(message as Message);
    return sent ? readItem(sent, toolNames) : [];
  });
  const itemParts = remembered((item) => readItem(item, toolNames));
  const payload = requestReader("payload", (number) => payloadLayout(trace.payload(number)), itemParts);
  const prepared = requestReader("context", contextLayout, partsOf);

  return {
    sent: (call) => payload(call) ?? prepared(call),
    prepared,
    partsOf,
    comparable(a, b) {
      for (const read of a.api === b.api ? [payload, prepared] : [prepared, payload]) {
        const first = read(a);
        const second = first && read(b);
        if (second) return [first, second];
      }
    },
  };
}

const indexes = new WeakMap<Trace, RequestIndex>();

/** A trace's index, which all questions about it share for as long as it lives. */
export function requestIndex(trace: Trace): RequestIndex {
  if (!indexes.has(trace)) indexes.set(trace, createRequestIndex(trace));
  return indexes.get(trace)!;
}
