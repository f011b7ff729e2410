import type { SessionEntry } from "../../sessions/types.ts";
import type { CallSummary, PromptSection, Trace } from "../types.ts";
import { changedFields } from "./changed_fields.ts";
import { diffMessages, type MessageChange, type UnchangedMessages } from "./diff_messages.ts";
import { diffText, type TextRun } from "./diff_text.ts";
import { partsAfter } from "./history.ts";
import { limitsOf } from "./limits_of.ts";
import { createLineage, hasNewThinkingLevel } from "./lineage.ts";
import { modelName } from "./model_name.ts";
import { type Basis, type Request, requestIndex } from "./request_index.ts";
import { splitPrompt } from "./split_prompt.ts";

/** A section of the system prompt, or a tool's definition, that differs between two calls. */
export interface BlockChange {
  /** The section's or the tool's name. */
  name: string;
  /** What happened to it. `moved` means the same text in another place, which a prompt cache counts as a change. */
  change: "added" | "removed" | "edited" | "moved";
  /** Its text. */
  runs: TextRun[];
}

/** A setting that differs between two calls. */
export interface ParameterChange {
  /** `model`, `api`, `thinking level`, or a field of the payload. */
  name: string;
  /** Its value in the earlier call, if it had one. */
  before?: unknown;
  /** Its value in the later call, if it has one. */
  after?: unknown;
}

/** What changed from one call to another. */
export interface CallDiff {
  /** The base call, or `null` when there is none, and everything counts as added. */
  from: number | null;
  /** The call that is compared with it. */
  to: number;
  /** What was compared, or `null` when a request is not known. */
  basis: Basis | null;
  /** The model, the thinking level and the payload's other fields. */
  parameters: ParameterChange[];
  /** The system prompt. */
  sections: BlockChange[];
  /** The tool definitions. */
  tools: BlockChange[];
  /** All messages in order, with the unchanged ones folded. */
  messages: (MessageChange | UnchangedMessages)[];
  /** What cannot be known about these calls. */
  limits: string[];
}

function diffBlocks(before: PromptSection[], after: PromptSection[]): BlockChange[] {
  const [old, fresh] = [before, after].map((blocks) => new Map(blocks.map(({ name, text }) => [name, text])));
  const oldOrder = [...old.keys()].filter((name) => fresh.has(name));
  const changes: BlockChange[] = [];
  for (const [name, text] of old) {
    if (!fresh.has(name)) changes.push({ name, change: "removed", runs: [{ kind: "removed", text }] });
  }
  for (const [name, text] of fresh) {
    const was = old.get(name);
    const place = oldOrder.indexOf(name);
    if (was === undefined) changes.push({ name, change: "added", runs: [{ kind: "added", text }] });
    else if (was !== text) changes.push({ name, change: "edited", runs: diffText(was, text) });
    else if (place > 0) changes.push({ name, change: "moved", runs: [{ kind: "folded", text }] });
    if (place >= 0) oldOrder.splice(place, 1);
  }
  return changes;
}

function diffHeads(before: Request | undefined, after: Request): Pick<CallDiff, "sections" | "tools"> {
  if (before?.hasHead === false || !after.hasHead) return { sections: [], tools: [] };
  const tools = (request?: Request): PromptSection[] =>
    request ? partsAfter(request.tools, 0).map(({ toolName = "", text }) => ({ name: toolName, text })) : [];
  const [old, fresh] = [before?.system.text ?? "", after.system.text];
  const sections = diffBlocks(splitPrompt(old), splitPrompt(fresh));
  // White space between sections belongs to none of them.
  if (old !== fresh && !sections.length) {
    sections.push({ name: "prompt", change: "edited", runs: diffText(old, fresh) });
  }
  return { sections, tools: diffBlocks(tools(before), tools(after)) };
}

function diffParameters(
  from: CallSummary,
  to: CallSummary,
  between: readonly SessionEntry[],
  requests?: [Request, Request],
): ParameterChange[] {
  const [before, after] = [from, to].map((call, index): Record<string, unknown> => {
    const { model = call.model, ...sent } = requests?.[index].parameters ?? {};
    const level = hasNewThinkingLevel(from, to, between) ? call.thinkingLevel : undefined;
    return { model: modelName({ ...call, model: model as string }), api: call.api, "thinking level": level, ...sent };
  });
  return changedFields(before, after).map((name) => ({ name, before: before[name], after: after[name] }));
}

/**
 * What changed from call `from` to call `to`: messages, system-prompt sections, tools, model and parameters. By
 * default `from` is the previous agent call on the same branch; for a side call, the previous call of its kind. Throws
 * when a number is out of range. Needs no permission.
 *
 * @example
 * ```ts
 * import { findSession } from "@pi-logbook/pi-logbook/sessions";
 * import { diffCalls, readTrace } from "@pi-logbook/pi-logbook/trace";
 *
 * const { from, messages } = diffCalls(readTrace(findSession("demo")), { to: 2 });
 * console.log(from, messages.map((message) => message.change));
 * ```
 */
export function diffCalls(trace: Trace, { from, to }: { from?: number; to: number }): CallDiff {
  const call = trace.call(to);
  const { previous, between } = createLineage(trace)(call);
  const usualBase = call.kind === "agent" || call.kind === "cache_warm"
    ? previous
    : trace.calls.findLast((other) => other.kind === call.kind && other.number < to);
  const base = from === undefined ? usualBase : trace.call(from);
  const index = requestIndex(trace);
  const pair = base && index.comparable(base, call);
  const [before, after] = base ? pair ?? [] : [undefined, index.sent(call)];
  const limits = limitsOf(base ? [base, call] : [call], before?.hasHead === false || after?.hasHead === false);
  const parameters = base ? diffParameters(base, call, base === previous ? between : [], pair) : [];
  const known = { from: base?.number ?? null, to, basis: after?.basis ?? null, parameters };
  if (!after) {
    limits.push(`The request of call ${base && index.sent(call) ? base.number : to} is not known.`);
    return { ...known, sections: [], tools: [], messages: [], limits };
  }
  const isContinued = base === previous && !between.some((entry) => entry.type === "compaction");
  const messages = diffMessages(before?.messages, after.messages, isContinued);
  let heads = diffHeads(before, after);
  // Some models are told of a new prompt or tool in a message, and the start of the request stays as it was.
  const isToldInPlace = messages.some((row) =>
    row.change === "added" && (row.role === "system" || row.role === "tool")
  );
  if (base && isToldInPlace) {
    const [old, fresh] = [index.prepared(base), index.prepared(call)];
    if (old && fresh) {
      const meant = diffHeads(old, fresh);
      heads = {
        sections: heads.sections.length ? heads.sections : meant.sections,
        tools: heads.tools.length ? heads.tools : meant.tools,
      };
    }
  }
  return { ...known, ...heads, messages, limits };
}
