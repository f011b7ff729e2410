/**
 * Read what the model saw in each call of a Pi session, explain it, and serve the viewer.
 *
 * @module
 */

export { readTrace } from "./store/read_trace.ts";
export type * from "./types.ts";
