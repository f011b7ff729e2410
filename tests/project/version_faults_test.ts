import assert from "node:assert/strict";
import { versionFaults } from "../../scripts/packaging/version_faults.ts";

Deno.test("a release needs one version, with notes at the top of the changelog", () => {
  const same = { a: "1.2.0", b: "1.2.0" };
  assert.deepEqual(versionFaults(same, "# Changelog\n\n## 1.2.0 - 2027-01-01\n\n- New\n\n## 1.1.0\n"), []);
  assert.deepEqual(versionFaults(same, "## Unreleased\r\n\r\n## [1.2.0]\r\n\r\n### Added\r\n"), []);
  assert.deepEqual(versionFaults({ a: "1.2.0", b: "1.1.0" }, "## 1.2.0\n- New"), [
    'b says "1.1.0", but a says "1.2.0"',
  ]);
  assert.match(versionFaults(same, "## 1.1.0\n- Old\n").join(), /newest version is "1.1.0"/);
  assert.match(versionFaults(same, "## 1.2.0\n\n## 1.1.0\n- Old\n").join(), /no notes/);
  assert.match(versionFaults(same, "").join(), /newest version is ""/);
});
