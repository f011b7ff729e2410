import { keepLatest } from "../keep_latest.ts";
import type { Encoded } from "./records.ts";

const SHORTEST = 512;
const LONGEST = 512 * 1024;
const EDGE = 64;
const REMEMBERED_EDGES = 64;

/** Stores a text that nearly repeats a recent one, such as a system prompt with a clock in it, as the difference. */
export interface SimilarTexts {
  /** A `$join` for `text` when it mostly repeats a recent one. Otherwise the text is remembered as stored whole. */
  encodeOrRemember(text: string, id: string): Encoded | undefined;
}

function join(text: string, like: { text: string; id: string }): Encoded | undefined {
  const limit = Math.min(text.length, like.text.length);
  let head = 0;
  while (head < limit && text.charCodeAt(head) === like.text.charCodeAt(head)) head++;
  let tail = 0;
  while (
    tail < limit - head && text.charCodeAt(text.length - 1 - tail) === like.text.charCodeAt(like.text.length - 1 - tail)
  ) tail++;
  if (head + tail < text.length / 2) return undefined;
  // Tools such as jq would damage half of a surrogate pair.
  if (/[\ud800-\udbff]/.test(text.charAt(head - 1))) head--;
  if (/[\udc00-\udfff]/.test(text.charAt(text.length - tail))) tail--;
  const middle = text.slice(head, text.length - tail);
  return { $join: [[like.id, 0, head], middle, [like.id, like.text.length - tail, like.text.length]] };
}

/** Creates an empty {@linkcode SimilarTexts}. */
export function createSimilarTexts(): SimilarTexts {
  const byEdge = new Map<string, { text: string; id: string }>();

  return {
    encodeOrRemember(text, id) {
      if (text.length < SHORTEST || text.length > LONGEST) return undefined;
      const edges = [text.slice(0, EDGE), text.slice(-EDGE)];
      for (const edge of edges) {
        const like = byEdge.get(edge);
        const joined = like && join(text, like);
        if (!joined) continue;
        keepLatest(byEdge, REMEMBERED_EDGES, edge, like);
        return joined;
      }
      for (const edge of edges) keepLatest(byEdge, REMEMBERED_EDGES, edge, { text, id });
    },
  };
}
