import type { JSX } from "preact";
import { Icon, type IconName } from "./icon.tsx";

interface Props {
  icon: IconName;
  label: string;
  pressed?: boolean;
  onClick(): void;
}

/** A button that shows only an icon. */
export function IconButton({ icon, label, pressed, onClick }: Props): JSX.Element {
  return (
    <button type="button" class="icon-button" title={label} aria-label={label} aria-pressed={pressed} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
