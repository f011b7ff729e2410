import { phrasePatterns } from "../../sessions/search/phrase_patterns.ts";
import type { Trace } from "../types.ts";
import { type History, historyStep, partsAfter } from "./history.ts";
import { limitsOf } from "./limits_of.ts";
import type { Part } from "./part.ts";
import { type Place, placeOf } from "./place.ts";
import { type Request, requestIndex } from "./request_index.ts";
import { textBefore, textFrom } from "./text_span.ts";
import { type LeaveReason, whyGone } from "./why_gone.ts";

/** A phrase where it stands in a request. */
export interface Sighting extends Place {
  /** The text before it. */
  before: string;
  /** The phrase as it is written there. */
  match: string;
  /** The text after it. */
  after: string;
}

/** A turn in a phrase's life among the agent calls. */
export interface PhraseEvent {
  /** It `entered` the context, `left` it, or lost its own message and was `carried` on by a summary. */
  type: "entered" | "carried" | "left";
  /** The first call with the new state. */
  call: number;
  /** Where it is in that call or, when it left, where it was last. */
  sighting: Sighting;
  /** Why its message went. */
  reason?: LeaveReason;
  /** The same in a sentence, with what a summary did. */
  explanation?: string;
  /** The compaction, branch summary or context edit behind it. */
  entryId?: string;
}

/** Which calls held a phrase. */
export interface PhraseReport {
  /** The phrase. */
  text: string;
  /** How many calls the session has. */
  callCount: number;
  /** The calls that sent it, side calls included. */
  presentIn: number[];
  /** Those of them in which only a summary held it. */
  summaryOnlyIn: number[];
  /** The calls whose request is not known. */
  unknownIn: number[];
  /** The calls that are no turn of the conversation, such as compactions. */
  sideCalls: number[];
  /** Whether the latest agent call held it. */
  inLatest: boolean;
  /** Where it entered and left, in order. */
  events: PhraseEvent[];
  /** What cannot be known about this session. */
  limits: string[];
}

/** How a request holds a phrase: in its `own` right, only in a `summary`, or not at all. */
type State = "own" | "summary" | "absent";

const CONTEXT = 60;

/**
 * Follows a phrase through what each call sent: where it entered, which calls held it, and why it left. Letter case
 * and the kind of white space are ignored. Throws for an empty phrase, or one over 1,000 characters. Needs no permission.
 *
 * @example
 * ```ts
 * import { findSession } from "@pi-logbook/pi-logbook/sessions";
 * import { findPhrase, readTrace } from "@pi-logbook/pi-logbook/trace";
 *
 * const { presentIn, events } = findPhrase(readTrace(findSession("demo")), "never touch the schema");
 * console.log(presentIn, events.find((event) => event.type === "left")?.reason);
 * ```
 */
export function findPhrase(trace: Trace, text: string): PhraseReport {
  const pattern = phrasePatterns(text).inText;
  const index = requestIndex(trace);
  const searched = new Map<Part, boolean>();

  function holds(part: Part): boolean {
    if (!searched.has(part)) searched.set(part, pattern.test(part.text));
    return searched.get(part)!;
  }
  const holdsItself = (part: Part): boolean => part.role !== "summary" && holds(part);

  /** Counts the holders in one list after another, looking only at the difference. */
  function createCounter(): (history: History) => { own: number; all: number } {
    let last: History | undefined;
    let [own, all] = [0, 0];
    return (history) => {
      const { dropped, added } = historyStep(last, history);
      last = history;
      own += added.filter(holdsItself).length - dropped.filter(holdsItself).length;
      all += added.filter(holds).length - dropped.filter(holds).length;
      return { own, all };
    };
  }

  function sight(request: Request, accepts: (part: Part) => boolean): Sighting {
    const messages = partsAfter(request.messages, 0);
    const place = messages.findIndex(accepts);
    const part = messages[place] ?? [request.system, ...partsAfter(request.tools, 0)].find(accepts)!;
    const { 0: match, index: start } = pattern.exec(part.text)!;
    const [before, after] = [textBefore(part.text, start, CONTEXT), textFrom(part.text, start + match.length, CONTEXT)];
    return { ...placeOf(part, start, place < 0 ? undefined : place + 1), before, match, after };
  }

  function eventBetween(earlier: Request, was: State, request: Request, state: State): PhraseEvent {
    const call = request.call.number;
    const accepts = was === "own" ? holdsItself : holds;
    const last = sight(earlier, accepts);
    const leaving = whyGone(trace, earlier, request, last, accepts);
    const type = state === "summary" ? "carried" : "left";
    if (type === "carried") leaving.explanation += " A summary carries it on.";
    else if (leaving.entryId && leaving.reason !== "context_edit") leaving.explanation += " The summary leaves it out.";
    return { type, call, sighting: type === "carried" ? sight(request, holds) : last, ...leaving };
  }

  const [presentIn, summaryOnlyIn, unknownIn, sideCalls]: number[][] = [[], [], [], []];
  const events: PhraseEvent[] = [];
  const [countTools, countMessages, countSideMessages] = [createCounter(), createCounter(), createCounter()];
  let earlier: Request | undefined;
  let was: State = "absent";
  let lacksHead = false;
  for (const call of trace.calls) {
    const request = index.sent(call);
    if (call.kind !== "agent") sideCalls.push(call.number);
    if (!request) {
      unknownIn.push(call.number);
      continue;
    }
    const { own, all } = (call.kind === "agent" ? countMessages : countSideMessages)(request.messages);
    const inHead = countTools(request.tools).all > 0 || holds(request.system);
    const state = own > 0 || inHead ? "own" : all > 0 ? "summary" : "absent";
    if (state !== "absent") presentIn.push(call.number);
    if (state === "summary") summaryOnlyIn.push(call.number);
    if (call.kind !== "agent") continue;
    lacksHead ||= !request.hasHead;
    if (state !== was) {
      const hasEntered = was === "absent" || state === "own";
      const accepts = state === "own" ? holdsItself : holds;
      events.push(
        hasEntered
          ? { type: "entered", call: call.number, sighting: sight(request, accepts) }
          : eventBetween(earlier!, was, request, state),
      );
    }
    [earlier, was] = [request, state];
  }
  const limits = limitsOf(trace.calls, lacksHead);
  const [callCount, inLatest] = [trace.calls.length, was !== "absent"];
  return { text, callCount, presentIn, summaryOnlyIn, unknownIn, sideCalls, inLatest, events, limits };
}
