import { bothEnds } from "../both_ends.ts";
import { tidySentence } from "./tidy_sentence.ts";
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
  /**
   * A `task` asks for work or reports trouble, and a `remark` asks or says something else; both can be understood
   * alone. A `follow_up` needs what came before, and `filler` names nothing.
   */
  kind: "task" | "remark" | "follow_up" | "filler";
  /** The words that say what it is about, in lower case. */
  subjects: string[];
  /** How telling it is. */
  score: number;
}

const KIND_SCORES = { task: 20, remark: 10, follow_up: 2, filler: 0 };
const CJK_RUN = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+/g;
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]*/gu;
const CODE_NAME = /[a-z][A-Z]|\w[._]\w|\w\(\)/;
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|etc|vs)\.)\s+|(?<=[。！？])|\n/;
const QUESTION = /[?？]$|^(?:why|how|what|where|which|is|are|does|did)\b/i;
const PASTED_LINE = /^\s*(?:[{}[\]$>➜^]|at \S|~\/|\d+\s{2,}|\d{4}-\d\d-\d\d)|[;{]\s*$|^(?: {4}|\t)/;
const TROUBLE =
  /(?:error|exception)s?\b|\b(?:fail|crash|broken|bugs?\b|issue\b|panic|leak|hangs?\b|flaky|mess\b|slow\b|duplicat)|报错|失败|崩溃|エラー|오류/i;
const WISH = /\b(?:(?:i|we) (?:\w+ )?(?:want|need|would like)|i['’]d like|let['’]?s|how about|help me)\b|帮我|幫我/i;
const ROUTINE =
  /^(?:(?:re-?)?run|commit|push)\b.{0,25}\b(?:tests?|checks?|lint(?:er)?|build|changes|again)$|^create a (?:new )?branch\b/i;

function wordsOf(text: string): string[] {
  const words = text.replace(CJK_RUN, " ").replace(/['’]/g, "").toLowerCase().match(WORD) ?? [];
  return words.map((word) => word.replace(/[._-]+$/, ""));
}

const isSubject = (word: string): boolean => !EMPTY_WORDS.has(word) && !TASK_VERBS.has(word) && /\D./.test(word);

function subjectsOf(text: string): string[] {
  // Two CJK characters make about one word.
  const pairs = (text.match(CJK_RUN) ?? []).join("").replace(EMPTY_CJK, "").match(/../g) ?? [];
  return [...new Set([...wordsOf(text).filter(isSubject), ...pairs])];
}

function withoutLeadIn(sentence: string): string {
  const rest = sentence.replace(LEAD_IN, "");
  const clause = /^[^,，、:]{1,50}(?:[,:] |[，、])/.exec(rest)?.[0];
  const isEmpty = clause && subjectsOf(clause).length === 0 && !TASK_VERBS.has(wordsOf(clause)[0]) &&
    !TROUBLE.test(clause);
  return isEmpty ? withoutLeadIn(rest.slice(clause.length)) : rest;
}

/** Whether a sentence leans on something said before. "This" does in "fix this", but not in "fix this leak". */
function pointsBack(sentence: string, words: string[]): boolean {
  // After two subjects, an "it" most likely means one of them.
  const secondSubject = words.map((word, index) => isSubject(word) ? index : -1).filter((index) => index >= 0)[1];
  const introduces = (index: number): boolean => words[index].startsWith("th") && isSubject(words[index + 1] ?? "");
  return BACK_REFERENCE_CJK.test(sentence) ||
    words.slice(0, secondSubject).some((word, index) => BACK_REFERENCES.has(word) && !introduces(index));
}

function judge(typed: string): Request {
  const sentence = withoutLeadIn(typed);
  const subjects = subjectsOf(sentence);
  const words = wordsOf(sentence);
  const saysNothing = subjects.length === 0 && !words.some((word) => TASK_VERBS.has(word));
  if (saysNothing || ROUTINE.test(sentence)) return { sentence, kind: "filler", subjects, score: 0 };
  const asks = QUESTION.test(sentence);
  const commands = TASK_VERBS.has(words[0]) || TASK_CJK.test(sentence);
  const namesCode = CODE_NAME.test(sentence);
  const chats = !namesCode && words.some((word) => /^(?:you|youre|im)$/.test(word));
  const leans = pointsBack(sentence, words);
  const needed = leans ? 5 : commands || namesCode ? 1 : 2;
  const setsTask = commands || TROUBLE.test(sentence) || !asks && WISH.test(typed);
  const kind = subjects.length < needed ? "follow_up" : setsTask ? "task" : chats ? "follow_up" : "remark";
  const score = KIND_SCORES[kind] + Math.min(subjects.length, 4) + Number(commands) + Number(asks) + Number(namesCode);
  return { sentence, kind, subjects, score };
}

/** Picks the sentence that best says what a user's message asks for. */
export function readRequest(text: string): Request {
  const prose = bothEnds(text, 3000).replace(/```[^]*?(?:```|$)/g, "\n").split("\n")
    .filter((line) => !PASTED_LINE.test(line)).join("\n");
  const sentences = (prose.trim() || text.slice(0, 300)).split(SENTENCE_END).filter((part) => part.trim() !== "");
  // People say what they want first, or last after something pasted.
  const candidates = sentences.length > 8 ? [...sentences.slice(0, 6), ...sentences.slice(-2)] : sentences;
  return candidates.map((sentence) => judge(tidySentence(sentence.slice(0, 400))))
    .reduce((best, next) => !best.sentence || next.score > best.score + 1 ? next : best, judge(""));
}
