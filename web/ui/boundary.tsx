import type { ComponentChildren, JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { errorMessage } from "../../features/_shared/error_message.ts";
import { Pending } from "./pending.tsx";

/** Keeps a part that cannot be drawn from taking the rest of the page with it. */
export function Boundary({ children }: { children: ComponentChildren }): JSX.Element {
  const [error] = useErrorBoundary(reportError);
  return error ? <Pending error={`Cannot show this: ${errorMessage(error)}`} /> : <>{children}</>;
}
