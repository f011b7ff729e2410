import type { ComponentChildren, JSX } from "preact";

/** A strip across a pane that tells of something the reader should know. */
export function Notice({ tone, children }: { tone?: "warn" | "bad"; children: ComponentChildren }): JSX.Element {
  return <div class={`notice ${tone ?? ""}`} role={tone === "bad" ? "alert" : "status"}>{children}</div>;
}
