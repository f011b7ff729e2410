/** What keeps a release from having one version with notes: `versions` is keyed by the file that states each. */
export function versionFaults(versions: Record<string, string>, changelog: string): string[] {
  const [[firstFile, version], ...others] = Object.entries(versions);
  const faults = others.filter(([, other]) => other !== version)
    .map(([file, other]) => `${file} says "${other}", but ${firstFile} says "${version}"`);
  // Pi shows a package's notes after an update, from headings of this form.
  const [, newest, notes] = /^## \[?(\d[^\s\]]*).*\n([^]*?)(?=^## |(?![^]))/m.exec(changelog.replaceAll("\r", "")) ??
    [];
  if (newest !== version) faults.push(`CHANGELOG.md's newest version is "${newest ?? ""}", not "${version}"`);
  else if (notes.trim() === "") faults.push(`CHANGELOG.md has no notes under "${version}"`);
  return faults;
}
