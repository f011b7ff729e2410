import type { LiveViewer } from "./live_events.ts";

// Long enough for any session to load. If none takes the viewer over, the extension was switched off.
const HANDOVER_MS = 30_000;

interface Shared {
  viewer?: Promise<LiveViewer | undefined>;
  handover?: ReturnType<typeof setTimeout>;
}

// An open page outlives /new, /resume and /reload, and of those only globalThis does.
const shared = (): Shared => (globalThis as Record<symbol, Shared | undefined>)[Symbol.for("pi-logbook.viewer")] ??= {};

/** This Pi's viewer, if one is running. */
export async function runningViewer(): Promise<LiveViewer | undefined> {
  clearTimeout(shared().handover);
  const viewer = await shared().viewer;
  return viewer?.closed ? undefined : viewer;
}

/** This Pi's viewer, started on the first free port from `port` if none is running. */
export function ensureViewer(port: number, onFault: (error: unknown) => void): Promise<LiveViewer> {
  const starting = runningViewer().then(async (running) => {
    if (running) return running;
    const { startLiveViewer } = await import("./server/start_live_viewer.ts");
    return await startLiveViewer({ port, onFault });
  });
  shared().viewer = starting.catch(() => undefined);
  return starting;
}

/** Stops the viewer. */
export async function closeViewer(): Promise<void> {
  const viewer = runningViewer();
  shared().viewer = undefined;
  await (await viewer)?.close();
}

/** Leaves the viewer for the next session, and stops it if none comes. */
export function handViewerOver(): void {
  if (!shared().viewer) return;
  shared().handover = setTimeout(() => closeViewer().catch(() => {}), HANDOVER_MS).unref();
}
