/**
 * Find and read Pi's session files, without Pi and without ever writing to them.
 *
 * @module
 */

export { contextAt } from "./context_at.ts";
export { findSession } from "./find_session.ts";
export type { SkippedLine } from "./line_reader.ts";
export { listSessions } from "./list_sessions.ts";
export type { Session } from "./parse_session.ts";
export { readSession } from "./read_session.ts";
export { type SearchOptions, searchSessions } from "./search/search_sessions.ts";
export type { HitKind, SearchHit, SearchResult } from "./search/types.ts";
export type { SessionScope, SessionSummary } from "./session_catalog.ts";
export type { ContentBlock, Message, SessionEntry, SessionHeader, ToolDefinition, Usage } from "./types.ts";
