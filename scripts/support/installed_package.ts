export interface InstalledPackage {
  npmFolder: string;
  source: string;
  bin: string;
}
export function installedPackage(): Promise<InstalledPackage> {
  throw new Error("Cannot install the package: it has no build yet. Set PI_LOGBOOK_TEST_FROM=source");
}
