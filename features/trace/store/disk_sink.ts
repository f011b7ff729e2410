import { Buffer } from "node:buffer";
import {
  appendFileSync,
  chmodSync,
  closeSync,
  constants,
  fchmodSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import process from "node:process";
import { setTimeout } from "node:timers";
import { readAt } from "../../sessions/file_source.ts";
import { NEWLINE } from "../../sessions/line_reader.ts";
import { holdLease, isLeaseName } from "./trace_liveness.ts";
import { DEFAULT_TRACE_FOLDER } from "./trace_paths.ts";

/** Where a trace's lines go. */
export interface Sink {
  /** Appends what `lines` gives. `isNew` tells it that all earlier lines are gone, so none may be referred to. */
  append(lines: (isNew: boolean) => string): void;
  close(): void;
}

// A cloned repository could bring a link in a trace's place. Windows has neither of the last two flags.
const APPEND = constants.O_RDWR | constants.O_APPEND | constants.O_CREAT | (constants.O_NOFOLLOW ?? 0) |
  (constants.O_NONBLOCK ?? 0);

function prepareFolder(folder: string): void {
  const isDefault = basename(folder) === DEFAULT_TRACE_FOLDER;
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (isDefault && stats?.isSymbolicLink()) {
    throw new Error(`"${folder}" is a symbolic link; to move traces, set "traceDir"`);
  }
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const names = readdirSync(folder);
  // A folder of the user's that holds other things keeps its own mode and ignore rules.
  if (!isDefault && names.some((name) => !name.endsWith(".jsonl") && !isLeaseName(name))) return;
  if (stats) closeToOthers(stats, () => chmodSync(folder, stats.mode & 0o700));
  // Outside a repository Pi's grep heeds only the second, and would hand traces back to the model.
  for (const name of [".gitignore", ".ignore"]) {
    if (!names.includes(name)) writeFileSync(join(folder, name), "*\n", { mode: 0o600 });
  }
}

function closeToOthers({ mode, uid }: Stats, changeMode: () => void): void {
  if ((mode & 0o077) === 0) return;
  try {
    changeMode();
  } catch (error) {
    // File systems such as exFAT refuse even the owner a mode, and then nothing in the project has one either.
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "ENOTSUP" && !(code === "EPERM" && uid === process.getuid?.())) throw error;
  }
}

/** A write past `ulimit -f` also raises a signal, on which a library of Pi's exits unless someone else listens. */
function absorbSizeSignal(error: unknown): void {
  if ((error as NodeJS.ErrnoException).code !== "EFBIG" || process.listenerCount("SIGXFSZ") === 0) return;
  const ignore = (): void => {};
  // One write can raise it twice.
  process.on("SIGXFSZ", ignore);
  setTimeout(() => process.off("SIGXFSZ", ignore), 1000).unref();
}

function endsInNewline(descriptor: number, size: number): boolean {
  return size === 0 || readAt(descriptor, size - 1, 1)[0] === NEWLINE;
}

/**
 * Appends to a trace file, which is made at the first append. Each append is one write and first looks at the path, so
 * another Pi may append too, and the file may be removed or replaced at any time.
 */
export function createDiskSink(path: string, writer: string): Sink {
  let seen: Pick<Stats, "ino" | "size"> | undefined;
  let releaseLease: (() => void) | undefined;
  let descriptor: number | undefined;
  let endOfOwnLines = -1;
  try {
    seen = statSync(path);
    if (!lstatSync(dirname(path)).isSymbolicLink()) releaseLease = holdLease(path, writer);
  } catch {
    // There is no trace yet, or the first append will report what is wrong.
  }

  function replaceDescriptor(next: number | undefined): void {
    const last = descriptor;
    descriptor = next;
    if (last !== undefined) closeSync(last);
  }

  /** The file that is at the path now. */
  function open(): { file: number; stats: Stats } {
    if (descriptor !== undefined) {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (stats && stats.ino === seen?.ino) return { file: descriptor, stats };
    }
    prepareFolder(dirname(path));
    releaseLease?.();
    releaseLease = holdLease(path, writer);
    // The last file stays open until now, so that this one cannot get its inode.
    const file = openSync(path, APPEND, 0o600);
    replaceDescriptor(file);
    const stats = fstatSync(file);
    if (!stats.isFile()) throw new Error(`"${path}" is not a file`);
    closeToOthers(stats, () => fchmodSync(file, 0o600));
    return { file, stats };
  }

  return {
    append(lines) {
      try {
        const { file, stats } = open();
        const isNew = seen !== undefined && (stats.ino !== seen.ino || stats.size < seen.size);
        // A killed Pi can leave half a line, which must not swallow the next one.
        const isTorn = stats.size !== endOfOwnLines && !endsInNewline(file, stats.size);
        const text = (isTorn ? "\n" : "") + lines(isNew);
        appendFileSync(file, text);
        endOfOwnLines = stats.size + Buffer.byteLength(text);
        seen = { ino: stats.ino, size: endOfOwnLines };
      } catch (error) {
        absorbSizeSignal(error);
        throw error;
      }
    },
    close() {
      releaseLease?.();
      try {
        replaceDescriptor(undefined);
      } catch {
        // A network disk can report a failed write again here, and the descriptor is gone either way.
      }
    },
  };
}
