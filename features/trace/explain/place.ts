import type { Part, PartRole } from "./part.ts";
import { sectionAt } from "./split_prompt.ts";

/** Where in a request something is. */
export interface Place {
  /** What holds it. */
  role: PartRole;
  /** The section of the system prompt, or the tool that is defined or that gave the result. */
  name?: string;
  /** The place among the request's messages, from 1. The system prompt and the tool list have none. */
  position?: number;
}

/** The place of a character of a part. */
export function placeOf(part: Part, offset: number, position?: number): Place {
  const isPrompt = part.role === "system" && position === undefined;
  return { role: part.role, name: isPrompt ? sectionAt(part.text, offset) : part.toolName, position };
}
