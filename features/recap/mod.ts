/**
 * Read a session's one-line recap, without Pi, a model or any write.
 *
 * @module
 */

export { type StoredRecap, storedRecap } from "./stored_recap.ts";
