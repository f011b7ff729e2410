import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "./icon_button.tsx";

/** Copies a text, which may have to be fetched first. */
export function CopyButton(
  { text, label = "Copy" }: { text(): string | Promise<string>; label?: string },
): JSX.Element {
  const [outcome, setOutcome] = useState<"check" | "warning">();
  function copy(): void {
    // Safari allows the write only within the click, so it is handed the promise.
    const blob = Promise.resolve(text()).then((content) => new Blob([content], { type: "text/plain" }));
    navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])
      .then(() => setOutcome("check"), () => setOutcome("warning"))
      .then(() => setTimeout(setOutcome, 1500, undefined));
  }
  const labels = { check: "Copied", warning: "Could not copy", copy: label };
  return <IconButton icon={outcome ?? "copy"} label={labels[outcome ?? "copy"]} onClick={copy} />;
}
