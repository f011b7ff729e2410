/**
 * Read a session's one-line recap, without Pi, a model or any write.
 *
 * @module
 */

export { readRecap, type Recap } from "./read_recap.ts";
