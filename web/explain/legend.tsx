import type { JSX } from "preact";

/** A colour, what it stands for, and its figure at the cursor. */
export interface LegendItem {
  color: string;
  label: string;
  value?: string;
}

/** The key to a chart. */
export function Legend({ items }: { items: readonly LegendItem[] }): JSX.Element {
  return (
    <ul class="explain-legend">
      {items.map(({ color, label, value }) => (
        <li key={label}>
          <i style={{ background: color }} />
          <span>{label}</span>
          <b>{value}</b>
        </li>
      ))}
    </ul>
  );
}
