import type { SessionEntry } from "../../sessions/types.ts";
import { type Activity, recentActivity } from "../recent_activity.ts";
import { readRequest, type Request } from "./read_request.ts";

/** A request, and its entry's place on the branch. */
export type Topic = Request & { index: number };

// Bounds on the look back, so that any session is as quick as a short one.
const MAX_REQUESTS = 100;
const MAX_TELLING_REQUESTS = 12;
const MAX_TEXTS_SEARCHED = 200;
const SEARCHED_LENGTH = 4000;
const GOAL = /^#+ Goal\s*\n(.+)/m;

/** Whether a remark is part of the work before it: a third of its subjects had come up, or the file that it led to. */
function continuesThread({ subjects, index }: Topic, said: readonly Activity[], files: readonly Activity[]): boolean {
  const nextChange = files.findLast((file) => file.index > index && file.kind === "changed_file");
  if (files.some((file) => file.index < index && file.text === nextChange?.text)) return true;
  const earlier = said.filter((activity) => activity.index < index);
  // Cutting a plural or a tense off lets "handlers" find "handler".
  const stems = subjects.map((subject) => subject.replace(/(?<=.{4})(?:s|ed|ing)$/, ""));
  return stems.filter((stem) => earlier.some(({ text }) => text.includes(stem))).length * 3 >= stems.length;
}

/**
 * The request that set the present topic: the newest task, unless a remark after it turned to something else.
 * Also gives the files that were touched in the stretch that it looked at.
 */
export function findTopic(branch: readonly SessionEntry[]): { topic?: Topic; files: Activity[] } {
  const files: Activity[] = [];
  const said: Activity[] = [];
  const telling: Topic[] = [];
  let task: Topic | undefined;
  let goal: Topic | undefined;
  let filler: Topic | undefined;
  let requests = 0;
  for (const activity of recentActivity(branch)) {
    const { kind, text, index } = activity;
    if (kind.endsWith("_file")) files.push(activity);
    if (telling.length > 0 && said.length < MAX_TEXTS_SEARCHED) {
      said.push({ kind, index, text: text.slice(0, SEARCHED_LENGTH).toLowerCase() });
    }
    if (kind === "compaction") {
      const stated = readRequest(GOAL.exec(text.slice(0, SEARCHED_LENGTH))?.[1] ?? "");
      if (stated.kind !== "filler") goal ??= { ...stated, index };
    } else if (kind === "request") {
      const request = { ...readRequest(text), index };
      if (request.kind === "task") task = request;
      // Only a task set just before a compaction is fresher than the goal that the compaction states.
      else if (goal) break;
      else if (request.kind !== "filler") telling.push(request);
      else if (request.sentence) filler = request;
      requests++;
    }
    if (task || requests === MAX_REQUESTS || telling.length === MAX_TELLING_REQUESTS) break;
  }
  const turn = telling.find((request) => request.kind === "remark" && !continuesThread(request, said, files));
  return { topic: turn ?? task ?? goal ?? telling.sort((a, b) => b.score - a.score)[0] ?? filler, files };
}
