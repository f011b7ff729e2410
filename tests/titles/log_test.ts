import assert from "node:assert/strict";
import { createHome, runCli } from "../_support/mod.ts";
import { vaultAt } from "./vault_fixture.ts";

Deno.test("empty, 0, false, no and off mean no debugging, in any case", async () => {
  await using home = await createHome();
  vaultAt(home.project).pair(undefined, "T");
  const logOf = async (value: string) =>
    (await runCli(home, ["sync-all", "--dry-run", "--json"], { env: { PI_CLAUDIAN_DEBUG: value } })).stderr;
  for (const value of ["", "0", "false", "FALSE", "No", "oFF"]) assert.doesNotMatch(await logOf(value), /pi-claudian/);
  for (const value of ["1", "true", "none"]) assert.match(await logOf(value), /^\[pi-claudian\] .*meta\.json: to-pi/);
});
