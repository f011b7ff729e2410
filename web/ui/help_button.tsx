import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useKeys } from "../lib/use_keys.ts";
import { IconButton } from "./icon_button.tsx";

const KEYS: Record<string, [keys: string, meaning: string][]> = {
  "Go to": [["h", "All sessions"], ["t", "Transcript"], ["c", "Calls"], ["o", "Overview"], ["f", "Find"]],
  "Lists": [["j k", "Next, previous"], ["g G", "First, last"], ["/", "Filter"], ["Enter", "Open a session"]],
  "Transcript": [
    ["n p", "Next, previous prompt"],
    ["Enter", "Show the entry's call"],
    ["G", "Follow the end"],
    ["b", "Show or hide the tree"],
    ["T", "Open all thinking"],
    ["O", "Open all tool output"],
  ],
  "Calls": [["[ ]", "Previous, next tab"], ["Enter", "Show in the transcript"], ["Esc", "Close the detail"]],
};

/** Opens the list of keys, as does `?`. */
export function HelpButton(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const show = (): void => dialog.current!.showModal();
  const close = (): void => dialog.current!.close();
  useKeys({ "?": show });
  return (
    <>
      <IconButton icon="help" label="Keys (?)" onClick={show} />
      <dialog
        ref={dialog}
        class="help"
        aria-label="Keys"
        onClick={(event) => event.target === dialog.current && close()}
      >
        <header>
          <h2>Keys</h2>
          <IconButton icon="close" label="Close" onClick={close} />
        </header>
        <div class="help-groups">
          {Object.entries(KEYS).map(([title, rows]) => (
            <section key={title}>
              <h3>{title}</h3>
              {rows.map(([keys, meaning]) => (
                <p key={keys}>
                  {meaning}
                  <span>{keys.split(" ").map((key) => <kbd key={key}>{key}</kbd>)}</span>
                </p>
              ))}
            </section>
          ))}
        </div>
      </dialog>
    </>
  );
}
