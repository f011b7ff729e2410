import { randomUUID } from "node:crypto";
import {
  chmodSync,
  closeSync,
  existsSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

/**
 * Replaces a file whole or not at all, keeping its mode and any symlink to it.
 * The npm packages for this install signal handlers, which would change how Pi exits.
 */
export function writeAtomic(path: string, content: string | Uint8Array): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  // A rename would replace even a file that the user made read-only.
  if (exists) closeSync(openSync(target, "r+"));
  const temporary = join(dirname(target), `.pi-logbook-${randomUUID()}.tmp`);
  try {
    const mode = exists ? statSync(target).mode & 0o777 : undefined;
    writeFileSync(temporary, content, { flag: "wx", mode });
    // The umask may have narrowed it.
    if (mode !== undefined) chmodSync(temporary, mode);
    renameSync(temporary, target);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
