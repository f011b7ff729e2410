import assert from "node:assert/strict";
import * as fc from "fast-check";
import { formatDuration, parseDuration } from "../../features/_shared/parse_duration.ts";

Deno.test("durations are read as people type them", () => {
  const cases = { "0": 0, "0s": 0, "250ms": 250, " 30 S ": 30e3, "1.5m": 90e3, "1h 30m": 54e5, "2 weeks": 12096e5 };
  for (const [text, ms] of Object.entries({ ...cases, "３０ｓ": 30e3 })) assert.equal(parseDuration(text), ms, text);
});

Deno.test("a bad duration gets its cause and an example", () => {
  const causes = {
    "": "empty",
    "30": "no unit",
    "-5s": "negative",
    "1,5s": "not a number followed by a unit",
    "1m30": "not a number followed by a unit",
    "3 months": '"months" is not a unit',
    "99999999999999w": "too long",
    ["1".repeat(1e6)]: "longer than 64",
  };
  for (const [text, cause] of Object.entries(causes)) {
    assert.throws(() => parseDuration(text, "5m"), new RegExp(`${cause}.*Write it like 5m$`));
  }
});

Deno.test("a formatted duration reads back, and any text gives a duration or a cause", async () => {
  const amount = fc.tuple(fc.nat(1e6), fc.constantFrom(1, 1e3, 6e4, 36e5, 864e5)).map(([count, unit]) => count * unit);
  await fc.assert(fc.property(amount, (ms) => parseDuration(formatDuration(ms)) === ms), { seed: 4 });
  const nearMiss = fc.string({ unit: fc.constantFrom(..."0159.. -+emshdw") });
  await fc.assert(
    fc.property(fc.oneof(nearMiss, fc.string({ unit: "binary" })), (text) => {
      try {
        const ms = parseDuration(text);
        return Number.isSafeInteger(ms) && ms >= 0;
      } catch (error) {
        return /^Cannot read "[^]*" as a duration: .+\. Write it like/.test((error as Error).message);
      }
    }),
    { seed: 4, numRuns: 3000 },
  );
});
