/**
 * Catches the failure to read one file or folder, which must not hide the sessions in the others. A permission that
 * Deno withholds is thrown on, since it would hide them all.
 */
export function skipUnreadable(error: unknown): undefined {
  if ((error as Error | undefined)?.name === "NotCapable") throw error;
}
