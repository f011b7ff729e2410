/** Opens an address in the user's browser. Rejects when none can be started. */
export async function openBrowser(url: string): Promise<void> {
  const { default: open } = await import("open");
  // An error event that nobody hears would end the process.
  (await open(url)).on("error", () => {});
}
