import type { SessionEntry } from "../../sessions/types.ts";
import { recentActivity } from "../recent_activity.ts";
import { readRequest } from "./read_request.ts";

const MAX_TOPIC_LENGTH = 100;
const MAX_FILES = 3;
// Bounds on the look back, so that a session of nothing but "continue" is as quick as any other.
const MAX_REQUESTS = 100;
const MAX_FOLLOW_UPS = 8;
const GOAL = /^#+ Goal\s*\n(.+)/m;

function shorten(sentence: string): string {
  // A name from code, such as "main.ts" or "useState", keeps its case.
  const line = /^\p{Ll}+(?:[ ,'’]|$)/u.test(sentence) ? sentence[0].toUpperCase() + sentence.slice(1) : sentence;
  if (line.length <= MAX_TOPIC_LENGTH) return line;
  const start = line.slice(0, MAX_TOPIC_LENGTH);
  const clause = /^(.{45,})(?:[,;:] | \(|[，；、])/.exec(start)?.[1];
  return clause ?? `${start.replace(/ \S{0,20}$|[\ud800-\udbff]$/, "")}…`;
}

const count = (counts: Map<string, number>, name: string): unknown => counts.set(name, (counts.get(name) ?? 0) + 1);

/**
 * A recap made without a model: the newest request that can be understood alone, then the files touched since.
 * It adds no word of its own, so it is in the conversation's language.
 */
export function localRecap(branch: readonly SessionEntry[]): string | undefined {
  const changed = new Map<string, number>();
  const read = new Map<string, number>();
  const followUps: { sentence: string; score: number }[] = [];
  let topic: string | undefined;
  let filler: string | undefined;
  let requests = 0;
  for (const { kind, text } of recentActivity(branch)) {
    if (kind === "changed_file") count(changed, text);
    else if (kind === "read_file") count(read, text);
    else if (kind === "compaction") {
      const goal = GOAL.exec(text.slice(0, 4000))?.[1];
      topic = goal?.trim() && readRequest(goal).sentence;
    } else if (kind === "request") {
      const request = readRequest(text);
      if (request.kind === "topic") topic = request.sentence;
      else if (request.kind === "follow_up") followUps.push(request);
      else filler = request.sentence || filler;
      requests++;
    }
    if (topic || requests === MAX_REQUESTS || followUps.length === MAX_FOLLOW_UPS) break;
  }
  topic ||= followUps.sort((a, b) => b.score - a.score)[0]?.sentence;
  const touched = [...(changed.size > 0 ? changed : read)].sort((a, b) => b[1] - a[1]).map(([name]) => name);
  const line = shorten(topic ?? (touched.length > 0 ? "" : filler ?? ""));
  const files = touched.filter((name) => !line.includes(name) && name.length <= 60).slice(0, MAX_FILES).join(", ");
  return [line, files].filter(Boolean).join(" · ") || undefined;
}
