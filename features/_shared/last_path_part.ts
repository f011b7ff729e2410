/** The last part of a path, whichever platform wrote it. A root has none, and stays as it is. */
export function lastPathPart(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
