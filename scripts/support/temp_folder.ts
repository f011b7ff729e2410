import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

/** A folder that is removed when it is disposed of. */
export interface TempFolder extends Disposable {
  path: string;
  /** Writes a file (an object as JSON) at a path relative to the folder, and gives its absolute path. */
  write(path: string, content: string | Uint8Array | object): string;
}

export function createTempFolder(parent: string = tmpdir()): TempFolder {
  const path = realpathSync(mkdtempSync(join(parent, "pi-logbook-")));
  return {
    path,
    write(relativePath, content) {
      const file = resolve(path, relativePath);
      mkdirSync(dirname(file), { recursive: true });
      const isRaw = typeof content === "string" || content instanceof Uint8Array;
      writeFileSync(file, isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
      return file;
    },
    [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }),
  };
}
