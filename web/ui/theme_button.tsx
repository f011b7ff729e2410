import type { JSX } from "preact";
import { IconButton } from "./icon_button.tsx";

const KEY = "pi-logbook-theme";
const root = document.documentElement;

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // Where storage is blocked, the choice lasts until the page is left.
  }
}

withStorage((storage) => root.style.colorScheme = storage.getItem(KEY) ?? "");

function switchTheme(): void {
  const unlikeSystem = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  root.style.colorScheme = root.style.colorScheme === unlikeSystem ? "" : unlikeSystem;
  withStorage((storage) => storage.setItem(KEY, root.style.colorScheme));
}

/** Switches between the system's theme and the other one. */
export function ThemeButton(): JSX.Element {
  return <IconButton icon="theme" label="Switch light and dark" onClick={switchTheme} />;
}
