import type { ComponentChildren, JSX } from "preact";
import { go, homeHref } from "../lib/route.ts";
import { useTransport } from "../lib/transport.ts";
import { useKeys } from "../lib/use_keys.ts";
import { HelpButton } from "./help_button.tsx";
import { Icon } from "./icon.tsx";
import { ThemeButton } from "./theme_button.tsx";

function focusFilter(): void {
  const fields = [...document.querySelectorAll<HTMLInputElement>("[data-filter]")];
  const field = fields.find((candidate) => candidate.checkVisibility({ visibilityProperty: true }));
  field?.focus();
  field?.select();
}

/** The bar at the top of every page, with the keys that work everywhere. */
export function TopBar({ children }: { children: ComponentChildren }): JSX.Element {
  const home = useTransport().onlySession === undefined ? homeHref() : undefined;
  useKeys({ "/": focusFilter, h: () => home && go(home) });
  return (
    <header class="top-bar">
      <a class="brand" href={home} title={home && "All sessions (h)"}>
        <Icon name="book" />
        <span>pi-logbook</span>
      </a>
      {children}
      <ThemeButton />
      <HelpButton />
    </header>
  );
}
