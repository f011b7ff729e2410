import type { JSX } from "preact";

/** What an answer cannot know. */
export function Limits({ limits }: { limits: readonly string[] }): JSX.Element | null {
  return limits.length ? <p class="explain-limits muted">{limits.join(" ")}</p> : null;
}
