import type { JSX } from "preact";

/** Round values from zero up to `top`, about four of them. */
function ticks(top: number): number[] {
  const power = 10 ** Math.floor(Math.log10(top / 4));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => top / size <= 5)!;
  return Array.from({ length: Math.floor(top / step) + 1 }, (_, index) => Number((index * step).toPrecision(2)));
}

/** A chart's grid lines, with their values at the left. */
export function Scale({ top, format }: { top: number; format(value: number): string }): JSX.Element {
  return (
    <>
      {ticks(top).map((value) => (
        <div key={value} class="explain-tick" style={{ bottom: `${100 * value / top}%` }}>
          <span>{format(value)}</span>
        </div>
      ))}
    </>
  );
}
