/**
 * Sync a vault's Claudian titles and Pi session names: plan first, then apply.
 *
 * @module
 */

export { applyTitleSync } from "./batch/apply_title_sync.ts";
export { planTitleSync } from "./batch/plan_title_sync.ts";
export type {
  ApplyTitleSyncOptions,
  TitleSyncItem,
  TitleSyncOptions,
  TitleSyncPlan,
  TitleSyncStatus,
} from "./batch/types.ts";
