import type { JSX } from "preact";
import { Icon } from "./icon.tsx";

/** A text field that narrows a list. Enter and Down move on to the list; Escape clears it, then leaves it. */
export function FilterField(
  { label, value, onChange }: { label: string; value: string; onChange(value: string): void },
): JSX.Element {
  function onKeyDown(event: KeyboardEvent): void {
    const field = event.currentTarget as HTMLInputElement;
    if (event.isComposing) return;
    if (event.key === "Enter" || event.key === "ArrowDown" || (event.key === "Escape" && !value)) {
      event.preventDefault();
      field.blur();
      field.closest("[data-filtered]")?.querySelector<HTMLElement>(".list")?.focus();
    } else if (event.key === "Escape") onChange("");
  }
  return (
    <label class="filter">
      <Icon name="search" />
      <input
        class="field"
        type="search"
        data-filter
        aria-label={label}
        placeholder={label}
        spellcheck={false}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}
