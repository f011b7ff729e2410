/**
 * Find, resume and understand any session of the Pi coding agent, with no Pi installed.
 * Each part is also a subpath: `/sessions`, `/trace`, `/titles` and `/recap`.
 *
 * @module
 */

export * from "./features/recap/mod.ts";
export * from "./features/sessions/mod.ts";
export * from "./features/titles/mod.ts";
export * from "./features/trace/mod.ts";
