// Preloaded into a measured Node process: writes what it used to a file as it exits.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const process = require("node:process");

const file = process.env.PI_LOGBOOK_USAGE_FILE;
// Children and worker threads must not write over the report.
delete process.env.PI_LOGBOOK_USAGE_FILE;
if (file) {
  process.on("exit", () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    // On Linux, maxRSS starts at the size of the parent that forked.
    const status = existsSync("/proc/self/status") ? readFileSync("/proc/self/status", "utf8") : "";
    const peakKiB = Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? maxRSS);
    writeFileSync(file, JSON.stringify({ cpuMs: (userCPUTime + systemCPUTime) / 1000, peakBytes: peakKiB * 1024 }));
  });
}
