import type { JSX } from "preact";

/** A rectangle as left, right, bottom and top, each from 0 to 1. */
export type Box = [number, number, number, number];

/** Rectangles of one colour. */
export interface Layer {
  color: string;
  boxes: Box[];
}

const SCALE = 10_000;

function outline(box: Box): string {
  const [left, right, bottom, top] = box.map((fraction) => Math.round(fraction * SCALE));
  return top > bottom ? `M${left} ${SCALE - bottom}H${right}V${SCALE - top}H${left}Z` : "";
}

/** Rectangles stretched over a chart. One path for each colour keeps thousands of them quick. */
export function Shapes({ layers }: { layers: readonly Layer[] }): JSX.Element {
  return (
    <svg viewBox={`0 0 ${SCALE} ${SCALE}`} preserveAspectRatio="none" aria-hidden="true">
      {layers.map(({ color, boxes }, index) => (
        <path key={index} style={{ fill: color }} d={boxes.map(outline).join("")} />
      ))}
    </svg>
  );
}
