import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useKeys } from "../lib/use_keys.ts";
import { unfolded } from "../message/unfolded.ts";
import type { IconName } from "../ui/icon.tsx";
import { IconButton } from "../ui/icon_button.tsx";

/** The buttons and keys that show or hide the tree, all thinking and all tool output. */
export function TranscriptSwitches({ tree, active }: { tree: Signal<boolean>; active: boolean }): JSX.Element {
  const switches: [key: string, icon: IconName, label: string, state: Signal<boolean>][] = [
    ["b", "sidebar", "Show the tree", tree],
    ["T", "bulb", "Open all thinking", unfolded.thinking],
    ["O", "unfold", "Open all tool output", unfolded.tools],
  ];
  const flip = (state: Signal<boolean>) => (): void => void (state.value = !state.value);
  useKeys(Object.fromEntries(switches.map(([key, , , state]) => [key, flip(state)])), active);
  return (
    <div class="transcript-switches">
      {switches.map(([key, icon, label, state]) => (
        <IconButton key={key} icon={icon} label={`${label} (${key})`} pressed={state.value} onClick={flip(state)} />
      ))}
    </div>
  );
}
