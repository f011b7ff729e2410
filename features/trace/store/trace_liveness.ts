// A Pi that has a trace open keeps an empty lease file beside it, named for its writer id and process, and touches it
// now and then. The process tells at once of a kill; the touch covers a reused pid, and readers that may not signal.
import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import process from "node:process";

const TOUCH_EVERY_MS = 5_000;
const FRESH_FOR_MS = 3 * TOUCH_EVERY_MS;
// A suspended Pi touches nothing, yet still has its trace open.
const SUSPENDED_FOR_MS = 24 * 60 * 60 * 1000;
const LEASE_NAME = /^\.live-(\w+)-([1-9]\d*)-(.+)$/;

interface Lease {
  path: string;
  writer: string;
  pid: number;
}

function leasesOf(tracePath: string): Lease[] {
  const folder = dirname(tracePath);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder).flatMap((name) => {
    const [, writer, pid, trace] = LEASE_NAME.exec(name) ?? [];
    return trace === basename(tracePath, ".jsonl") ? { path: join(folder, name), writer, pid: Number(pid) } : [];
  });
}

/** Whether the process exists, or `undefined` under Deno permissions that forbid asking. */
function isRunning(pid: number): boolean | undefined {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === "ESRCH" ? false : code === "EPERM" ? true : undefined;
  }
}

const age = ({ path }: Lease): number => Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? -Infinity);

/** Whether that writer is still at work on the trace. */
export function isWriterAlive(tracePath: string, writer: string): boolean {
  return leasesOf(tracePath).some((lease) =>
    lease.writer === writer && isRunning(lease.pid) !== false && age(lease) < FRESH_FOR_MS
  );
}

/** Whether a Pi may have the trace open. In doubt it says yes. */
export function isTraceLive(tracePath: string): boolean {
  return leasesOf(tracePath).some((lease) => isRunning(lease.pid) ?? age(lease) < SUSPENDED_FOR_MS);
}

/** Whether a file in a folder of traces is a lease, of any trace. */
export function isLeaseName(name: string): boolean {
  return name.startsWith(".live-");
}

/** The lease files of a trace, live or left by a killed Pi. */
export function leaseFiles(tracePath: string): string[] {
  return leasesOf(tracePath).map(({ path }) => path);
}

/** Marks the trace as open until the returned function is called, and clears the leases of killed Pis. */
export function holdLease(tracePath: string, writer: string): () => void {
  for (const lease of leasesOf(tracePath)) if (isRunning(lease.pid) === false) rmSync(lease.path, { force: true });
  const path = join(dirname(tracePath), `.live-${writer}-${process.pid}-${basename(tracePath, ".jsonl")}`);
  writeFileSync(path, "", { mode: 0o600, flag: "wx" });
  const timer = setInterval(() => {
    try {
      utimesSync(path, new Date(), new Date());
    } catch {
      // The folder was removed. The next write makes it again, with a new lease.
    }
  }, TOUCH_EVERY_MS).unref();
  return () => {
    clearInterval(timer);
    try {
      rmSync(path, { force: true });
    } catch {
      // A lease that cannot be removed goes stale by itself.
    }
  };
}
