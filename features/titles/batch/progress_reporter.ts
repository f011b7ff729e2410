import { formatCount } from "../../_shared/format_figures.ts";

const INTERVAL_MS = 1000;

/** An `onProgress` that shows a line about once a second, and so nothing on a short run. */
export function createProgressReporter(
  verb: string,
  show: (line: string) => void,
): (done: number, total: number) => void {
  let shownAt = performance.now();
  return (done, total) => {
    if (performance.now() - shownAt < INTERVAL_MS) return;
    shownAt = performance.now();
    show(`${verb} ${formatCount(done)} of ${formatCount(total)}…`);
  };
}
