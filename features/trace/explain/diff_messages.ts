import { diffArrays } from "diff/lib/diff/array.js";
import { diffText, type TextRun } from "./diff_text.ts";
import { type History, historyStep } from "./history.ts";
import { type Part, type PartRole, shownText } from "./part.ts";
import { summaryOpening } from "./sent_message.ts";
import { commonEnds } from "./text_span.ts";

/** A message that differs between two calls. */
export interface MessageChange {
  /** What happened to it. */
  change: "added" | "removed" | "edited";
  /** Its place among the later call's messages, from 1; for a removed one, among the earlier call's. */
  position: number;
  /** What it is. */
  role: PartRole;
  /** Of a tool result. */
  toolName?: string;
  /** Its estimated size. */
  tokens: number;
  /** Its text. An edit with no added or removed run changed only an id, a signature or an image. */
  runs: TextRun[];
}

/** Messages in a row that both calls hold. */
export interface UnchangedMessages {
  /** Tells this from a {@linkcode MessageChange}. */
  change: "unchanged";
  /** The place of the first among the later call's messages, from 1. */
  position: number;
  /** How many there are. */
  count: number;
  /** Their estimated size. */
  tokens: number;
}

const MOST_EDITS = 500;
const EDIT_LOOKAHEAD = 20;

/** The messages that two lists have in common, in order. */
function commonParts(before: Part[], after: Part[]): Part[] {
  // Leaving out what only one list has makes the usual cases, a compaction or a branch, need no search.
  const [inBefore, inAfter] = [new Set(before), new Set(after)];
  const [old, fresh] = [before.filter((part) => inAfter.has(part)), after.filter((part) => inBefore.has(part))];
  const runs = diffArrays(old, fresh, { maxEditLength: MOST_EDITS }) ?? [];
  return runs.flatMap((run) => run.added || run.removed ? [] : run.value);
}

function isEditOf(before: Part, after: Part, isInPlace: boolean): boolean {
  if (before.role !== after.role || before.toolName !== after.toolName) return false;
  if (before.role === "summary") return summaryOpening(before.text) === summaryOpening(after.text);
  if (isInPlace) return true;
  const { start, end } = commonEnds(before.text, after.text);
  return start + end > Math.max(before.text.length, after.text.length) / 2;
}

/** Two calls' messages, aligned. `isSameBranch` tells whether one can be an edited form of the other at all. */
export function diffMessages(
  from: History | undefined,
  to: History,
  isSameBranch: boolean,
): (MessageChange | UnchangedMessages)[] {
  const { shared, dropped, added } = historyStep(from, to);
  const rows: (MessageChange | UnchangedMessages)[] = [];
  let [old, fresh] = [0, 0];

  function keep(position: number, count: number, tokens: number): void {
    const last = rows.at(-1);
    if (last?.change === "unchanged") Object.assign(last, { count: last.count + count, tokens: last.tokens + tokens });
    else if (count > 0) rows.push({ change: "unchanged", position, count, tokens });
  }

  function note(change: MessageChange["change"], part: Part, index: number, before?: Part): void {
    const { role, toolName, tokens } = part;
    const text = shownText(part);
    const runs = change === "edited" ? diffText(shownText(before!), text) : [{ kind: change, text }];
    rows.push({ change, position: shared.length + index + 1, role, toolName, tokens, runs });
  }

  /** Takes the messages up to the next common one, pairing those that look like two forms of one. */
  function takeUntil(oldEnd: number, freshEnd: number): void {
    const isTail = oldEnd === dropped.length && freshEnd === added.length;
    const isInPlace = isSameBranch && (isTail ? oldEnd - old <= freshEnd - fresh : oldEnd - old === freshEnd - fresh);
    for (; old < oldEnd; old++) {
      const offset = added.slice(fresh, Math.min(freshEnd, fresh + EDIT_LOOKAHEAD))
        .findIndex((part, index) => isEditOf(dropped[old], part, isInPlace && index === 0));
      if (offset < 0) note("removed", dropped[old], old);
      else {
        for (const end = fresh + offset; fresh < end; fresh++) note("added", added[fresh], fresh);
        note("edited", added[fresh], fresh++, dropped[old]);
      }
    }
    for (; fresh < freshEnd; fresh++) note("added", added[fresh], fresh);
  }

  keep(1, shared.length, shared.tokens);
  for (const part of commonParts(dropped, added)) {
    takeUntil(dropped.indexOf(part, old), added.indexOf(part, fresh));
    keep(shared.length + fresh + 1, 1, part.tokens);
    old++;
    fresh++;
  }
  takeUntil(dropped.length, added.length);
  return rows;
}
