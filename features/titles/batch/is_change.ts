import type { TitleSyncItem } from "./types.ts";

/** Whether an item is one that applying a plan writes. */
export function isChange({ status }: TitleSyncItem): boolean {
  return status === "to-pi" || status === "to-claudian";
}
