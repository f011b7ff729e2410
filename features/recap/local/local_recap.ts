import type { SessionEntry } from "../../sessions/types.ts";
import type { Activity } from "../recent_activity.ts";
import { findTopic } from "./find_topic.ts";

const MAX_TOPIC_LENGTH = 100;
const MAX_FILES = 3;
const WHOLE_CLAUSES = /^(.{40,}[^,;])(?:[,;] | (?:and|so|because) |[，；])/;

function shorten(sentence: string): string {
  const line = sentence.length > MAX_TOPIC_LENGTH ? sentence.replace(/ \([^()]*\)/g, "") : sentence;
  if (line.length <= MAX_TOPIC_LENGTH) return line;
  const start = line.slice(0, MAX_TOPIC_LENGTH);
  return WHOLE_CLAUSES.exec(start)?.[1] ?? `${start.replace(/ \S{0,20}$|[\ud800-\udbff]$/, "")}…`;
}

// A name from code, such as "main.ts" or "useState", keeps its case.
const capitalize = (line: string): string =>
  line.replace(/^\p{Ll}(?=\p{Ll}*(?:[ ,'’]|$))/u, (first) => first.toUpperCase());

/** The names of the files changed after entry `since`, or else of those read, the most often touched first. */
function touchedFiles(files: readonly Activity[], since: number): string[] {
  const recent = files.filter(({ index, text }) => index >= since && text !== "" && text.length <= 60);
  const changed = recent.filter(({ kind }) => kind === "changed_file");
  const counts = new Map<string, number>();
  for (const { text } of changed.length > 0 ? changed : recent) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([name]) => name);
}

/**
 * A recap made without a model: the request that set the present topic, then the files touched since.
 * It adds no word of its own, so it is in the conversation's language.
 */
export function localRecap(branch: readonly SessionEntry[]): string | undefined {
  const { topic, files } = findTopic(branch);
  const touched = touchedFiles(files, topic?.index ?? 0);
  const line = topic && (topic.kind !== "filler" || touched.length === 0) ? capitalize(shorten(topic.sentence)) : "";
  const names = touched.filter((name) => !line.includes(name)).slice(0, MAX_FILES).join(", ");
  return [line, names].filter(Boolean).join(" · ") || undefined;
}
