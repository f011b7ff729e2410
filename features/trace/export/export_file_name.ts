/** The name that an export gets unless one is given. Pi does not check ids, so this takes only their safe part. */
export function exportFileName(sessionId: string): string {
  return `pi-session-${sessionId.slice(0, 100).replace(/[^\w-]/g, "_")}.html`;
}
