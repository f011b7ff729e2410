import type { Route } from "../lib/route.ts";

/** What a tab is given. */
export interface TabProps {
  /** The address at which the tab was last shown. */
  at: Route;
  active: boolean;
}
