import { type ComponentChildren, Fragment, type JSX } from "preact";

/** Names and values in two columns. A row without a value is left out. */
export function Facts({ rows }: { rows: Record<string, ComponentChildren> }): JSX.Element {
  return (
    <dl class="facts">
      {Object.entries(rows).filter(([, value]) => value || value === 0).map(([name, value]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
