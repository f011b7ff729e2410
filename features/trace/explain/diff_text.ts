import { diffArrays } from "diff/lib/diff/array.js";
import { commonEnds, wholeSlice } from "./text_span.ts";

/** A run of text in a difference. Leaving out the `added` runs gives the old text; the `removed` ones, the new. */
export interface TextRun {
  /** `folded` is unchanged text far from any change, which a reader may skip. */
  kind: "same" | "folded" | "added" | "removed";
  /** The text, in full. */
  text: string;
}

// Scripts without spaces go by the character.
const WORDS =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Hangul}\p{sc=Arabic}\p{sc=Hebrew}\p{M}\p{N}_]+|\s+|[^]/gu;
const LINES = /[^\n]*\n|[^\n]+/g;
// The search is quadratic in the edits. Past these, a passage is shown as replaced whole.
const MOST_EDITS = 400;
const LONGEST_BY_WORD = 20_000;
const CONTEXT_CHARACTERS = 100;

function diffBy(pattern: RegExp, before: string, after: string): TextRun[] | undefined {
  return diffArrays(before.match(pattern) ?? [], after.match(pattern) ?? [], { maxEditLength: MOST_EDITS })
    ?.map(({ added, removed, value }) => ({
      kind: added ? "added" : removed ? "removed" : "same",
      text: value.join(""),
    }));
}

const replaced = (before: string, after: string): TextRun[] => [
  { kind: "removed", text: before },
  { kind: "added", text: after },
];

/** Gathers each stretch of changes for `replace`. A space or a sign between two changes is easier read as changed. */
function regroup(runs: TextRun[], replace: (before: string, after: string) => TextRun[]): TextRun[] {
  const groups: TextRun[][] = [];
  let [before, after] = ["", ""];
  runs.forEach(({ kind, text }, index) => {
    const isGlue = index > 0 && index < runs.length - 1 && /^[ \p{P}]$/u.test(text);
    if (kind === "same" && !isGlue) {
      groups.push(replace(before, after), [{ kind, text }]);
      before = after = "";
      return;
    }
    if (kind !== "added") before += text;
    if (kind !== "removed") after += text;
  });
  return [...groups.flat(), ...replace(before, after)];
}

function diffWords(before: string, after: string): TextRun[] {
  const runs = before && after && before.length + after.length <= LONGEST_BY_WORD && diffBy(WORDS, before, after);
  return runs ? regroup(runs, replaced) : replaced(before, after);
}

function fold(run: TextRun, index: number, runs: TextRun[]): TextRun[] {
  const { kind, text } = run;
  const kept = index === 0 ? 0 : CONTEXT_CHARACTERS;
  const resumed = text.length - (index === runs.length - 1 ? 0 : CONTEXT_CHARACTERS);
  if (kind !== "same" || resumed - kept < CONTEXT_CHARACTERS) return [run];
  // Folding at line ends reads best, where one is near.
  const from = kept && (text.lastIndexOf("\n", kept) + 1 > kept / 4 ? text.lastIndexOf("\n", kept) + 1 : kept);
  const lineStart = text.indexOf("\n", resumed) + 1;
  const to = lineStart > 0 && text.length - lineStart > CONTEXT_CHARACTERS / 4 ? lineStart : resumed;
  const pieces: TextRun[] = [
    { kind, text: wholeSlice(text, 0, from) },
    { kind: "folded", text: wholeSlice(text, from, to) },
    { kind, text: wholeSlice(text, to, text.length) },
  ];
  return pieces.filter((piece) => piece.text);
}

/** The difference between two texts, word by word, with long unchanged runs folded. */
export function diffText(before: string, after: string): TextRun[] {
  const { start, end } = commonEnds(before, after);
  const [old, fresh] = [before, after].map((text) => text.slice(start, text.length - end));
  const lines = old && fresh && diffBy(LINES, old, fresh);
  const runs: TextRun[] = [];
  for (
    const run of [
      { kind: "same", text: before.slice(0, start) },
      ...regroup(lines || replaced(old, fresh), diffWords),
      { kind: "same", text: before.slice(before.length - end) },
    ] satisfies TextRun[]
  ) {
    if (runs.at(-1)?.kind === run.kind) runs.at(-1)!.text += run.text;
    else if (run.text) runs.push(run);
  }
  return runs.flatMap(fold);
}
