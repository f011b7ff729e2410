import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { formatCounted } from "../../features/_shared/format_figures.ts";
import { useRemembered } from "../lib/use_remembered.ts";
import { useLoadRest } from "./shortened.tsx";
import { unfolded } from "./unfolded.ts";

interface Props {
  id: string;
  text: string;
  lines: number;
  children(text: string): JSX.Element;
}

const LINE_LENGTH = 200;
// Hiding fewer lines than this saves less than the button takes.
const SLACK_LINES = 3;

/** The start of a text, with a button for the rest. */
export function FirstLines({ id, text: given, lines, children: draw }: Props): JSX.Element {
  const [expanded, setExpanded] = useRemembered(`lines ${id}`, unfolded.tools.value);
  const loadRest = useLoadRest();
  const text = given.trimEnd();
  const all = useMemo(() => text.split("\n"), [text]);
  const start = (all.length > lines + SLACK_LINES ? all.slice(0, lines).join("\n") : text).slice(
    0,
    lines * LINE_LENGTH,
  );
  useEffect(() => void (expanded && loadRest?.()), [expanded]);
  const total = loadRest || all.length <= lines ? "" : ` ${formatCounted(all.length, "line")}`;
  return (
    <>
      {draw(expanded ? text : start)}
      {(start.length < text.length || (loadRest && text.endsWith("…"))) && (
        <button
          type="button"
          class="more"
          aria-expanded={expanded}
          onClick={() => setExpanded(!expanded)}
        >
          {expanded ? "Show less" : `Show all${total}`}
        </button>
      )}
    </>
  );
}
