import { historyStep } from "./history.ts";
import { estimateTokens, type Part, shownText } from "./part.ts";
import { type Place, placeOf } from "./place.ts";
import type { Request } from "./request_index.ts";
import { commonEnds, textBefore, textFrom } from "./text_span.ts";

/** The first point at which a request differs from an earlier one. */
export interface Departure extends Place {
  /** The earlier call. */
  from: number;
  /** The text just before that point, which both have. */
  same: string;
  /** What the earlier call had there. Both this and `after` are empty when only an id, signature or image differs. */
  before: string;
  /** What this call has there. */
  after: string;
  /** The text that follows in both, when the difference is short. */
  sameAfter: string;
}

/** How far a request follows an earlier one. */
export interface Match {
  /** The estimated size of what they start with in common. */
  tokens: number;
  /** None when the request holds all of the earlier one. */
  departure?: Departure;
}

const CONTEXT = 60;
const LONGEST_QUOTE = 200;

function depart(from: number, tokens: number, old: Part, fresh: Part | undefined, position?: number): Match {
  const [before, after] = [shownText(old), fresh ? shownText(fresh) : ""];
  const isOnePart = old.role === fresh?.role && old.toolName === fresh.toolName;
  const { start, end } = isOnePart ? commonEnds(before, after) : { start: 0, end: 0 };
  const [removed, added] = [before, after].map((text) => text.slice(start, text.length - end));
  const isShort = Math.max(removed.length, added.length) <= LONGEST_QUOTE;
  // Text that only the earlier call has is in a section that this call may lack.
  const [holder, changed] = isOnePart && added.trim() ? [fresh, added] : [old, removed];
  const departure = {
    from,
    ...placeOf(holder, start + Math.max(0, changed.search(/\S/)), position),
    same: textBefore(before, start, CONTEXT),
    before: textFrom(removed, 0, LONGEST_QUOTE),
    after: textFrom(added, 0, LONGEST_QUOTE),
    sameAfter: isShort ? textFrom(after, after.length - end, CONTEXT) : "",
  };
  return { tokens: tokens + estimateTokens(before.slice(0, start)), departure };
}

/** Compares two requests in the order in which providers cache them: tools, system prompt, messages. */
export function findDeparture(earlier: Request, request: Request): Match {
  const from = earlier.call.number;
  const hasHeads = earlier.hasHead && request.hasHead;
  if (hasHeads && earlier.tools !== request.tools) {
    const { shared, dropped: [old], added } = historyStep(earlier.tools, request.tools);
    const [fresh] = added;
    const isNewTool = !old || (fresh?.toolName !== old.toolName && added.includes(old));
    return depart(from, shared.tokens, isNewTool ? { ...fresh, text: "" } : old, fresh);
  }
  if (hasHeads && earlier.system !== request.system) {
    return depart(from, request.tools.tokens, earlier.system, request.system);
  }
  const { shared, dropped, added } = historyStep(earlier.messages, request.messages);
  const tokens = request.tools.tokens + request.system.tokens + shared.tokens;
  return dropped.length ? depart(from, tokens, dropped[0], added[0], shared.length + 1) : { tokens };
}
