import type { ComponentChildren, JSX } from "preact";
import { useRemembered } from "../lib/use_remembered.ts";
import { Icon } from "./icon.tsx";

interface Props {
  /** Whether it is open is remembered under this key. */
  id: string;
  title: ComponentChildren;
  /** Whether it is open until the reader decides. */
  open?: boolean;
  class?: string;
  children: ComponentChildren;
}

/** A section that opens and closes. Its content is drawn only while it is open. */
export function Fold({ id, title, open: initially = false, class: name = "", children }: Props): JSX.Element {
  const [open, setOpen] = useRemembered(`fold ${id}`, initially);
  return (
    <div class={`fold ${name}`}>
      <button type="button" class="fold-title" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name="chevron" />
        {title}
      </button>
      {open && <div class="fold-body">{children}</div>}
    </div>
  );
}
