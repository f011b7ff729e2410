import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { callHref, go } from "../lib/route.ts";
import { useSession } from "../session/session_store.ts";

interface Props {
  label: string;
  /** The calls, from left to right. */
  numbers: readonly number[];
  /** Where each call begins, from 0 to 1, and then 1. By default all are equally wide. */
  edges?: readonly number[];
  /** The call that a click on a call means, where the drawing has one mark for several. */
  snap?(index: number): number;
  /** Where the cursor rests; by default on the last call. */
  home?: number;
  /** A call in words. */
  describe(index: number): string;
  legend?(index: number): ComponentChildren;
  ends?: [string, string];
  class: string;
  /** The drawing. */
  children: ComponentChildren;
}

/** A chart with a cursor over the calls. The pointer or the arrow keys move it; a click or Enter opens the call. */
export function CallChart(props: Props): JSX.Element {
  const { label, numbers, edges, snap = (index) => index, describe } = props;
  const { id } = useSession();
  const last = numbers.length - 1;
  const [chosen, setChosen] = useState<number>();
  const cursor = Math.min(last, chosen ?? props.home ?? last);
  const edge = (index: number): number => edges?.[index] ?? index / numbers.length;
  const open = (index: number): void => go(callHref(id, numbers[index]));

  function under({ clientX, currentTarget }: MouseEvent): number {
    const { left, width } = (currentTarget as HTMLElement).getBoundingClientRect();
    return snap(Math.max(0, numbers.findLastIndex((_, index) => edge(index) <= (clientX - left) / width)));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const leap = Math.ceil(numbers.length / 10);
    const steps = { ArrowLeft: -1, ArrowRight: 1, PageUp: -leap, PageDown: leap, Home: -last, End: last, Enter: 0 };
    const step = steps[event.key as keyof typeof steps];
    if (step === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Enter") open(cursor);
    else setChosen(Math.max(0, Math.min(last, cursor + step)));
  }

  const [start, end] = props.ends ?? [`call ${numbers[0]}`, `call ${numbers[last]}`];
  const reading = `Call ${numbers[cursor]}: ${describe(cursor)}`;
  return (
    <div class={`explain-chart ${props.class}`}>
      <div
        class="explain-plot"
        role="slider"
        tabIndex={0}
        aria-label={`${label}. Arrow keys choose a call, Enter opens it`}
        aria-valuemin={numbers[0]}
        aria-valuemax={numbers[last]}
        aria-valuenow={numbers[cursor]}
        aria-valuetext={reading}
        onKeyDown={onKeyDown}
        onPointerMove={(event) => setChosen(under(event))}
        onClick={(event) => open(under(event))}
      >
        {props.children}
        <div
          class="explain-cursor"
          style={{ left: `${100 * edge(cursor)}%`, width: `${100 * (edge(cursor + 1) - edge(cursor))}%` }}
        />
      </div>
      <div class="explain-axis muted">
        <span>{start}</span>
        <span>{end}</span>
      </div>
      <p class="explain-reading">
        <a href={callHref(id, numbers[cursor])}>Call {numbers[cursor]}</a> {describe(cursor)}
      </p>
      {props.legend?.(cursor)}
    </div>
  );
}
