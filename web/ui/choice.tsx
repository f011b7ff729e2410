import type { JSX } from "preact";

/** A drop-down list of named options. */
export function Choice(
  { label, options, value, onChange }: {
    label: string;
    options: string[];
    value: string;
    onChange(value: string): void;
  },
): JSX.Element {
  return (
    <select
      class="field"
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {options.map((option) => <option key={option}>{option}</option>)}
    </select>
  );
}
