import { bothEnds, fileName } from "../recent_activity.ts";
import {
  BACK_REFERENCE_CJK,
  BACK_REFERENCES,
  EMPTY_CJK,
  EMPTY_WORDS,
  LEAD_IN,
  TASK_CJK,
  TASK_VERBS,
} from "./vocabulary.ts";

/** The most telling sentence of a request. */
export interface Request {
  sentence: string;
  /** A `topic` can be understood alone, a `follow_up` needs what came before, and `filler` names nothing. */
  kind: "topic" | "follow_up" | "filler";
  score: number;
}

const CJK_RUN = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+/g;
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]*/gu;
const CODE_NAME = /[a-z][A-Z]|\w[._]\w|\w\(\)/;
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|etc|vs)\.)\s+|(?<=[。！？])|\n/;
const QUESTION = /[?？]$|^(?:why|how|what|where|which|is|are|does|did)\b/i;
const PASTED_LINE = /^\s*(?:[{}[\]$>➜^]|at \S|~\/|\d+\s{2,}|\d{4}-\d\d-\d\d)|[;{]\s*$|^(?: {4}|\t)/;
const TROUBLE = /error|exception|fail|crash|broken|\bbug|\bissue|panic|leak|\bhangs?\b|报错|失败|崩溃|エラー|오류/i;
const ROUTINE =
  /^(?:(?:re-?)?run|commit|push)\b.{0,25}\b(?:tests?|checks?|lint(?:er)?|build|changes|again)$|^create a (?:new )?branch\b/i;
const ROOTED_PATH = /^(?:@|~?\/|\.\.?[\\/]|[a-z]:[\\/]|\\\\)/i;
const PATH_LIKE = /(?<![\w@~.:\\/-])[\w@~.:-]*[\\/][^\s,;"'`()，。、：！？]*/g;
const QUOTED_PATH = /@?(["'`])((?:~?\/|[a-z]:[\\/]|\\\\)[^"'`\n]{1,260})\1/gi;
// A key or a hash tells a reader nothing, and a recap is shown in more places than the prompt was.
const OPAQUE_TOKEN = /(?<![\w+=-])(?=[\w+=-]*\d)(?=[\w+=-]*[a-z\d]{14})[\w+=-]{20,}/gi;

function shortPath(path: string): string {
  if (/^https?:/.test(path)) return path.replace(/^https?:\/\/(?:[^/]*@)?|[?#].*/g, "");
  const parts = path.split(/[\\/]/).filter(Boolean).length;
  const isPath = ROOTED_PATH.test(path) && parts > 1 || /\.\w{1,5}\b[^\\/]*$/.test(path) || parts > 3;
  return isPath ? fileName(path) : path;
}

function tidy(sentence: string): string {
  return sentence
    .replace(QUOTED_PATH, (_all, _quote, path) => fileName(path))
    .replace(PATH_LIKE, shortPath)
    .replace(OPAQUE_TOKEN, "…")
    .replace(/^\s*(?:[-*•]|#+|\d+[.)])\s+|`|\*\*|(?<!\S)@(?=[\w-]+\.\w)/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(LEAD_IN, "")
    .replace(/(?:,? please)?[ .,:;!。！，：]*$/i, "");
}

function judge(sentence: string): Request {
  const all = (sentence.replace(CJK_RUN, " ").replace(/['’]/g, "").toLowerCase().match(WORD) ?? [])
    .map((word) => word.replace(/[._-]+$/, ""));
  const subjects = new Set(all.filter((word) => !EMPTY_WORDS.has(word) && !TASK_VERBS.has(word) && /\D./.test(word)));
  // Two CJK characters make about one word.
  const cjkWords = (sentence.match(CJK_RUN) ?? []).join("").replace(EMPTY_CJK, "").length / 2;
  const size = subjects.size + cjkWords;
  if (size < 1 || ROUTINE.test(sentence)) return { sentence, kind: "filler", score: 0 };
  const commands = TASK_VERBS.has(all[0]) || TASK_CJK.test(sentence);
  const setsTask = commands || all.some((word) => TASK_VERBS.has(word));
  const reportsTrouble = TROUBLE.test(sentence);
  const namesCode = CODE_NAME.test(sentence);
  const pointsBack = all.slice(0, 5).some((word) => BACK_REFERENCES.has(word)) || BACK_REFERENCE_CJK.test(sentence);
  const asks = QUESTION.test(sentence);
  const score = Math.min(size, 5) + (commands ? 3 : setsTask ? 2 : 0) + (reportsTrouble ? 2 : 0) +
    (namesCode ? 1 : 0) + (asks ? 1 : 0) - (pointsBack ? 2 : 0);
  const chats = !setsTask && !reportsTrouble && !asks && all.some((word) => /^(?:i|im|you|youre)$/.test(word));
  const isTopic = pointsBack ? score >= 5 : !chats && score >= 3;
  return { sentence, kind: isTopic ? "topic" : "follow_up", score: score + (isTopic ? 10 : 0) };
}

/** Picks the sentence that best says what a user's message asks for. */
export function readRequest(text: string): Request {
  const prose = bothEnds(text, 3000).replace(/```[^]*?(?:```|$)/g, "\n").split("\n")
    .filter((line) => !PASTED_LINE.test(line)).join("\n");
  const sentences = (prose.trim() || text.slice(0, 300)).split(SENTENCE_END).filter((part) => part.trim() !== "");
  // People say what they want first, or last after something pasted.
  const candidates = sentences.length > 8 ? [...sentences.slice(0, 6), ...sentences.slice(-2)] : sentences;
  return candidates.map((sentence) => judge(tidy(sentence.slice(0, 400))))
    .reduce((best, next) => next.score > best.score + 1 || best.kind === "filler" && next.score > 0 ? next : best);
}
