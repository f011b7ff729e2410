import { realpathSync } from "node:fs";
import type { Meta } from "./read_meta.ts";

/** A Pi session, by its id and its file's real path. */
export interface SessionIdentity {
  id: string;
  file: string;
}

/** A path with its symlinks resolved, or as it is when the file is missing. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** How surely a conversation is this session's: 0 for not at all. The id counts for more than the file. */
export function matchStrength(meta: Meta, { id, file }: SessionIdentity): number {
  const isFile = (path: string): boolean => path === file || realPath(path) === file;
  const strength = (meta.sessionIds.includes(id) ? 2 : 0) + (meta.sessionFiles.some(isFile) ? 1 : 0);
  return strength > 0 && meta.parents.some((parent) => parent === id || isFile(parent)) ? 0 : strength;
}

/** A conversation's claim on a session. */
export interface Claim {
  strength: number;
  lastActivityAt: number;
}

/** Of two conversations that name one session, whether `claim` is the one to sync. */
export function outranks(claim: Claim, rival: Claim): boolean {
  return (claim.strength - rival.strength || claim.lastActivityAt - rival.lastActivityAt) > 0;
}
