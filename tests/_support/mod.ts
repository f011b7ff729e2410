export * from "../../scripts/support/mod.ts";
export { browserTest, launchBrowser } from "./browser.ts";
export { startPiTui, startTerminal, type Terminal, terminalTest } from "./terminal.ts";
