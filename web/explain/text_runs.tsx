import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatCount } from "../../features/_shared/format_figures.ts";
import { wholeSlice } from "../../features/trace/explain/text_span.ts";
import type { TextRun } from "../../features/trace/explain/types.ts";

const FIRST = { characters: 700, lines: 8 };
// A text of megabytes opens a piece at a time, so that the page never freezes.
const STEP = 50_000;

function firstLength({ kind, text }: TextRun): number {
  if (kind === "folded") return 0;
  const { length } = text.slice(0, FIRST.characters).split("\n", FIRST.lines).join("\n");
  return kind === "same" || text.length - length < 80 ? text.length : length;
}

function Run({ run, isWhole }: { run: TextRun; isWhole: boolean }): JSX.Element {
  const [length, setLength] = useState(firstLength(run));
  const Tag = isWhole || run.kind === "same" || run.kind === "folded" ? "span" : run.kind === "added" ? "ins" : "del";
  const rest = run.text.length - length;
  function showMore(event: MouseEvent): void {
    // The button may go, and the keyboard would lose its place.
    if (rest <= STEP) (event.currentTarget as HTMLElement).parentElement!.focus({ preventScroll: true });
    setLength(length + STEP);
  }
  return (
    <>
      <Tag>{wholeSlice(run.text, 0, length)}</Tag>
      {rest > 0 && (
        <button type="button" class="explain-more" onClick={showMore}>
          ⋯ {formatCount(rest)} {run.kind === "folded" ? "unchanged" : "more"} characters
        </button>
      )}
    </>
  );
}

/** A text with its added and removed words marked. Folded and long runs open on a click. */
export function TextRuns({ runs }: { runs: readonly TextRun[] }): JSX.Element {
  return (
    <div class="explain-text" tabIndex={-1}>
      {runs.map((run, index) => <Run key={index} run={run} isWhole={runs.length === 1} />)}
    </div>
  );
}
