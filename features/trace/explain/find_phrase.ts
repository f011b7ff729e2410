import { phrasePatterns } from "../../sessions/search/phrase_patterns.ts";
import { createMasker } from "../store/mask.ts";
import type { Trace } from "../types.ts";
import { type History, historyStep, partsAfter } from "./history.ts";
import { callsLabel } from "./labels.ts";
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
  /** The calls whose request is not known, or in which a masked secret is likely to stand for it. */
  unknownIn: number[];
  /** The calls that do not show it but hold a masked secret, which could be it or a part of it. */
  maskedIn: number[];
  /** Whether it has the shape of a secret, which a trace never holds. */
  looksSecret: boolean;
  /** The calls that are no turn of the conversation, such as compactions. */
  sideCalls: number[];
  /** Whether the latest agent call for which that is known held it. */
  inLatest: boolean;
  /** Where it entered and left, in order. */
  events: PhraseEvent[];
  /** What cannot be known about this session. */
  limits: string[];
}

/** How a request holds a phrase: in its `own` right, only in a `summary`, or not at all. */
type State = "own" | "summary" | "absent";

const CONTEXT = 60;
const EDITS: (LeaveReason | undefined)[] = ["extension", "system_prompt", "tools"];

/** Tests each part once, however many calls repeat it. */
function partTest(pattern: RegExp): (part: Part) => boolean {
  const results = new Map<Part, boolean>();
  return (part) => {
    if (!results.has(part)) results.set(part, pattern.test(part.text));
    return results.get(part)!;
  };
}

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
  const looksSecret = createMasker().text(text) !== text;
  const index = requestIndex(trace);
  const holds = partTest(pattern);
  const holdsMarker = partTest(/\[masked:/);
  const holdsItself = (part: Part): boolean => part.role !== "summary" && holds(part);

  /** Counts the holders in one list after another, looking only at the difference. */
  function createCounter(): (history: History) => { own: number; all: number; masked: number } {
    let last: History | undefined;
    let [own, all, masked] = [0, 0, 0];
    return (history) => {
      const { dropped, added } = historyStep(last, history);
      last = history;
      own += added.filter(holdsItself).length - dropped.filter(holdsItself).length;
      all += added.filter(holds).length - dropped.filter(holds).length;
      masked += added.filter(holdsMarker).length - dropped.filter(holdsMarker).length;
      return { own, all, masked };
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

  const [presentIn, summaryOnlyIn, unknownIn, maskedIn, sideCalls]: number[][] = [[], [], [], [], []];
  const events: PhraseEvent[] = [];
  const [countTools, countMessages, countSideMessages] = [createCounter(), createCounter(), createCounter()];
  let earlier: Request | undefined;
  let was: State = "absent";
  let earlierMasked = 0;
  let lacksHead = false;
  for (const call of trace.calls) {
    const request = index.sent(call);
    if (call.kind !== "agent") sideCalls.push(call.number);
    if (!request) {
      unknownIn.push(call.number);
      continue;
    }
    const messages = (call.kind === "agent" ? countMessages : countSideMessages)(request.messages);
    const tools = countTools(request.tools);
    const state = messages.own + tools.all > 0 || holds(request.system) ? "own" : messages.all ? "summary" : "absent";
    const masked = messages.masked + tools.masked + Number(holdsMarker(request.system));
    if (state === "absent" && masked > 0) {
      maskedIn.push(call.number);
      // A reconstructed call shows a secret that the next, recorded one masks, which looks like an extension's edit.
      const gaveWayToMarker = call.kind === "agent" && was !== "absent" && masked > earlierMasked &&
        EDITS.includes(eventBetween(earlier!, was, request, state).reason);
      if (looksSecret || gaveWayToMarker) {
        unknownIn.push(call.number);
        continue;
      }
    }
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
    [earlier, was, earlierMasked] = [request, state, masked];
  }
  const limits = limitsOf(trace.calls, lacksHead);
  if (maskedIn.length > 0) {
    limits.push(
      `The trace masks secrets in ${callsLabel(maskedIn)}: what a [masked:…] marker replaced cannot be found.`,
    );
  }
  if (looksSecret) limits.push("A request's headers, which carry the provider's own key, are not searched.");
  const [callCount, inLatest] = [trace.calls.length, was !== "absent"];
  return {
    text,
    callCount,
    presentIn,
    summaryOnlyIn,
    unknownIn,
    maskedIn,
    looksSecret,
    sideCalls,
    inLatest,
    events,
    limits,
  };
}
