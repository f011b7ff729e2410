export * from "../../scripts/support/mod.ts";
export { browserTest } from "./browser.ts";
export { startPiTui, startTerminal, type Terminal, terminalTest } from "./terminal.ts";
