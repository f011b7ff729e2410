import type { Browser } from "playwright-core";
import { launchBrowser } from "../support/launch_browser.ts";
import { type Benches, type BenchRow, runStandardSession } from "../support/mod.ts";
import type { StandardSessionOptions } from "../support/standard_session.ts";
import { homePage, hugeResult } from "./viewer/large_inputs.ts";
import { stuckClients, watching } from "./viewer/live.ts";
import { callDetail, opening } from "./viewer/reading.ts";

type Measure = (browser: Browser) => Promise<BenchRow[]>;

const inBrowser = (measure: Measure) => async (): Promise<BenchRow[]> => {
  await using browser = await launchBrowser();
  return await measure(browser);
};

function sessionOf(options: StandardSessionOptions, targets: Parameters<typeof opening>[2]): Measure {
  return async (browser) => {
    await using long = await runStandardSession(options);
    await using short = await runStandardSession({ calls: 5 });
    const rows = [
      ...await opening(browser, { long, short }, targets),
      ...await callDetail(browser, long),
      ...await watching(browser, { long, short }),
    ];
    return rows.map((row) => ({ ...row, name: `${options.calls.toLocaleString("en")} calls, ${row.name}` }));
  };
}

export const benches: Benches = {
  "300 calls": inBrowser(sessionOf({ calls: 300 }, { time: 2, bytes: 500_000 })),
  "10,000 calls": inBrowser(sessionOf({ calls: 10_000, compactEvery: 100 }, { time: 4, bytes: 4 * 500_000 })),
  "stuck clients": inBrowser(stuckClients),
  "5 MB tool result": inBrowser(hugeResult),
  "home page": inBrowser(homePage),
};
