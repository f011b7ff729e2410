import type { ComponentChildren, JSX } from "preact";

interface Props {
  title: string;
  /** A remark or a control beside the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

/** A titled part of an answer. */
export function Section({ title, aside, children }: Props): JSX.Element {
  return (
    <section class="explain-section" aria-label={title}>
      <header>
        <h3>{title}</h3>
        <span class="muted">{aside}</span>
      </header>
      {children}
    </section>
  );
}
