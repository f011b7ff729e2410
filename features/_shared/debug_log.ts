import process from "node:process";

const OFF = /^(|0|false|no|off)$/i;

/** Writes one diagnostic line, if debugging is on. */
export type DebugLog = (message: string) => void;

/** A logger to stderr (stdout belongs to Pi), switched on by `PI_LOGBOOK_DEBUG` or by the feature's own variable. */
export function createDebugLog(tag: string, ownVariable?: string): DebugLog {
  const isOn = (name: string | undefined): boolean => name !== undefined && !OFF.test(process.env[name]?.trim() ?? "");
  return (message) => {
    if (!isOn("PI_LOGBOOK_DEBUG") && !isOn(ownVariable)) return;
    process.stderr.write(`[${tag}] ${message.replace(/\p{Cc}+/gu, " ")}\n`);
  };
}
