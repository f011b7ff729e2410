export * from "../../scripts/support/mod.ts";
export { browserTest, launchBrowser } from "./browser_test.ts";
export { startPiTui, startTerminal, type Terminal, terminalTest } from "./terminal.ts";
