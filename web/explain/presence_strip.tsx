import type { JSX } from "preact";
import { toRanges } from "../../features/trace/explain/labels.ts";
import type { PhraseReport } from "../../features/trace/explain/types.ts";
import { CallChart } from "./call_chart.tsx";
import { Legend } from "./legend.tsx";
import { type Box, Shapes } from "./shapes.tsx";

const STATES = {
  own: { color: "var(--chart-user)", label: "sent" },
  summary: { color: "var(--chart-summary)", label: "only in a summary" },
  side: { color: "var(--chart-tool)", label: "sent in a side call" },
  unknown: { color: "var(--chart-unrecorded)", label: "not known" },
  masked: { color: "var(--chart-absent)", label: "not found, but a secret is masked" },
  absentSide: { color: "var(--chart-absent)", label: "a side call without it" },
  absent: { color: "var(--chart-absent)", label: "not sent" },
};
const MOST_WITH_GAPS = 150;
/** So that one call among thousands can still be seen. */
const NARROWEST = 0.002;

/** One cell for each call, coloured by whether it held the phrase. Side calls are lower. */
export function PresenceStrip({ found }: { found: PhraseReport }): JSX.Element {
  const { callCount } = found;
  const numbers = Array.from({ length: callCount }, (_, index) => index + 1);
  const sideCalls = new Set(found.sideCalls);
  const states = numbers.map((number) => sideCalls.has(number) ? STATES.absentSide : STATES.absent);
  for (const number of found.presentIn) states[number - 1] = sideCalls.has(number) ? STATES.side : STATES.own;
  for (const number of found.summaryOnlyIn) if (!sideCalls.has(number)) states[number - 1] = STATES.summary;
  for (const number of found.maskedIn) if (!sideCalls.has(number)) states[number - 1] = STATES.masked;
  for (const number of found.unknownIn) states[number - 1] = STATES.unknown;

  const gap = callCount <= MOST_WITH_GAPS ? 0.06 : 0;
  const used = Object.values(STATES).filter((state) => states.includes(state));
  // Where cells overlap, the states that come first are drawn last.
  const layers = used.toReversed().map((state) => {
    const inset = state === STATES.side || state === STATES.absentSide ? 0.3 : 0;
    const own = numbers.filter((number) => states[number - 1] === state);
    const boxes = (gap ? own.map((number) => [number, number]) : toRanges(own)).map(([first, last]): Box => {
      const right = Math.max(NARROWEST, (last - gap) / callCount);
      return [Math.min((first - 1 + gap) / callCount, right - NARROWEST), right, inset, 1 - inset];
    });
    return { color: state.color, boxes };
  });
  return (
    <CallChart
      key={found.text}
      class="strip"
      label="Calls that held the phrase"
      numbers={numbers}
      home={(found.events.at(-1)?.call ?? callCount) - 1}
      describe={(index) => states[index].label}
      legend={() => <Legend items={used.filter((state) => state !== STATES.absentSide)} />}
    >
      <Shapes layers={layers} />
    </CallChart>
  );
}
