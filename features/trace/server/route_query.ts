import { errorMessage } from "../../_shared/error_message.ts";
import { phrasePatterns } from "../../sessions/search/phrase_patterns.ts";
import type { Trace } from "../types.ts";

/** A request's parameters, as they came. */
export type Query = Record<string, string | undefined>;

/** Questions about one session, by name. They use no file or socket, so an exported page can answer them itself. */
export type SessionRoutes = Record<string, (trace: Trace, query: Query) => unknown>;

/** A request that cannot be answered through no fault of ours. */
export class RequestError extends Error {
  readonly status: 400 | 404;

  constructor(message: string, status: 400 | 404 = 400) {
    super(message);
    this.status = status;
  }
}

/** The number of an existing call, from a parameter. */
export function callNumber(trace: Trace, text: string | undefined): number {
  if (!/^\d{1,9}$/.test(text ?? "")) throw new RequestError(`Cannot find call "${text ?? ""}": it is not a number`);
  const number = Number(text);
  if (number < 1 || number > trace.calls.length) {
    throw new RequestError(`Cannot find call ${number}: the session has ${trace.calls.length}`, 404);
  }
  return number;
}

/** Refuses a phrase that cannot be searched for, before any work is done on it. */
export function checkPhrase(phrase: string): void {
  try {
    phrasePatterns(phrase);
  } catch (error) {
    throw new RequestError(errorMessage(error));
  }
}
