import { existsSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { copyPaths, type MetaCopies } from "./meta_copies.ts";
import { type Meta, readMeta } from "./read_meta.ts";

const WRITE_IN_PROGRESS_MS = 1000;
const REREAD_DELAYS_MS = [20, 60, 200];

const isLocal = (meta: Meta): boolean => meta.sessionFiles.some((file) => existsSync(file));

function belongsElsewhere(copy: Meta, shared: Meta): boolean {
  return copy.sessionFiles.length > 0 && isLocal(shared) &&
    !copy.sessionIds.some((id) => shared.sessionIds.includes(id));
}

/**
 * The copy of a conversation that Claudian uses on this machine: its own device's, or else the top-level one. Only
 * Obsidian knows which device that is, so a copy whose session file is here counts as ours. Throws when that copy is broken.
 */
export function readConversation(vault: string, { inDevices, atTop }: MetaCopies): Meta | undefined {
  const errors: unknown[] = [];
  const copies = inDevices.flatMap((path) => {
    try {
      return readMeta(vault, path) ?? [];
    } catch (error) {
      errors.push(error);
      return [];
    }
  }).sort((a, b) => b.lastActivityAt - a.lastActivityAt);
  if (inDevices.length === 1 && !atTop && errors.length === 0) return copies[0];
  const local = copies.find(isLocal);
  if (local) return local;
  // Falling back from a half-written copy would pass an older title off as a rename.
  if (errors.length > 0) throw errors[0];
  const shared = atTop ? readMeta(vault, atTop) : undefined;
  return copies.find((copy) => !shared || !belongsElsewhere(copy, shared)) ?? shared;
}

/** Runs a read of these copies, and again if it fails while Claudian may be in the middle of writing one. */
export async function whenWhole<T>(copies: MetaCopies, read: () => T): Promise<T> {
  const isFresh = (path: string): boolean =>
    existsSync(path) && Math.abs(Date.now() - statSync(path).mtimeMs) < WRITE_IN_PROGRESS_MS;
  for (const delay of REREAD_DELAYS_MS) {
    try {
      return read();
    } catch (error) {
      if (!copyPaths(copies).some(isFresh)) throw error;
      await sleep(delay);
    }
  }
  return read();
}
