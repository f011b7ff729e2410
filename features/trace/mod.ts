/**
 * Read what the model saw in each call of a Pi session, explain it, serve or export the viewer, and prune traces.
 *
 * @module
 */

export { diffCalls } from "./explain/diff_calls.ts";
export { explainCache } from "./explain/explain_cache.ts";
export { findPhrase } from "./explain/find_phrase.ts";
export { sessionStats } from "./explain/session_stats.ts";
export type * from "./explain/types.ts";
export { type ExportOptions, exportSession, type SessionExport } from "./export/export_session.ts";
export { applyPrune } from "./prune/apply_prune.ts";
export { planPrune, type PruneOptions } from "./prune/plan_prune.ts";
export type * from "./prune/types.ts";
export { createViewer, type Viewer, type ViewerOptions } from "./server/create_viewer.ts";
export { readTrace } from "./store/read_trace.ts";
export type * from "./types.ts";
