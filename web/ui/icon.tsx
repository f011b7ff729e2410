import type { JSX } from "preact";

const PATHS = {
  book: "M3.5 12.5v-9A1.5 1.5 0 0 1 5 2h7.5v9H5a1.5 1.5 0 0 0 0 3h7.5M6.5 5h3M6.5 7.5h3",
  bulb: "M6 11.5c0-1.8-2-2.5-2-5a4 4 0 0 1 8 0c0 2.5-2 3.2-2 5zM6.5 14h3",
  unfold: "M5 5.5l3-3 3 3M5 10.5l3 3 3-3M3 8h10",
  chevron: "M6 4l4 4-4 4",
  check: "M3.5 8.5l3 3 6-7",
  close: "M4 4l8 8M12 4l-8 8",
  copy: "M6 6h7v7H6zM10 6V3H3v7h3",
  download: "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  share: "M8 10V2.5M5 5.5l3-3 3 3M3 9v4.5h10V9",
  down: "M8 3v10M4 9l4 4 4-4",
  search: "M7 11.5a4.5 4.5 0 1 0 0-9 4.5 4.5 0 0 0 0 9zM10.5 10.5l3 3",
  sidebar: "M2 3h12v10H2zM6 3v10",
  theme: "M8 13.5a5.5 5.5 0 1 0 0-11 5.5 5.5 0 0 0 0 11zM8 2.5v11M8 5.5l2.2-2.2M8 9l4.2-4.2M8 12.5l5.3-5.3",
  help: "M8 14A6 6 0 1 0 8 2a6 6 0 0 0 0 12zM6.3 6.4a1.75 1.75 0 1 1 2.5 1.6c-.5.3-.8.6-.8 1.1M8 11.2v.1",
  link:
    "M7 9a2.5 2.5 0 0 0 3.6 0l2-2A2.5 2.5 0 0 0 9 3.4l-.7.7M9 7a2.5 2.5 0 0 0-3.6 0l-2 2A2.5 2.5 0 0 0 7 12.6l.7-.7",
  braces:
    "M6 3C4.5 3 4.5 4 4.5 5.5S4 8 3 8c1 0 1.5 1 1.5 2.5S4.5 13 6 13M10 3c1.5 0 1.5 1 1.5 2.5S12 8 13 8c-1 0-1.5 1-1.5 2.5S11.5 13 10 13",
  chat: "M2.5 3h11v8h-6l-3 2.5V11h-2z",
  warning: "M8 2.5l6 10.5H2zM8 6.5v3M8 11.3v.1",
};

/** The name of an icon. */
export type IconName = keyof typeof PATHS;

/** A decorative line icon in the text's colour. */
export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
