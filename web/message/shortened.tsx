import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import { errorMessage } from "../../features/_shared/error_message.ts";

interface Props {
  clipped: boolean;
  /** Replaces the shortened value by the whole one. */
  load(): Promise<unknown>;
  /** Leaves the button out, where the content asks for the rest by itself. */
  quiet?: boolean;
  children: ComponentChildren;
}

const LoadRest = createContext<(() => void) | undefined>(undefined);

/** Fetches the rest of the value that a component is part of; `undefined` when nothing is missing. */
export function useLoadRest(): (() => void) | undefined {
  return useContext(LoadRest);
}

/** Shows a value that the server may have shortened, with a way to get all of it. */
export function Shortened({ clipped, load, quiet, children }: Props): JSX.Element {
  const [failure, setFailure] = useState<string>();
  const loadRest = (): void => void load().catch((error) => setFailure(errorMessage(error)));
  return (
    <LoadRest.Provider value={clipped ? loadRest : undefined}>
      {children}
      {clipped && (!quiet || failure) && (
        <button type="button" class="more" aria-expanded={false} onClick={loadRest}>
          {failure ?? "This is shortened. Show all of it"}
        </button>
      )}
    </LoadRest.Provider>
  );
}
