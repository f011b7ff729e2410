import { existsSync, readdirSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { errorMessage } from "../../_shared/error_message.ts";
import { readJsonFile } from "../../_shared/read_json_file.ts";
import { metaFolder } from "./find_vault.ts";
import { META_SUFFIX } from "./read_meta.ts";

/** The meta files of one conversation that no marker hides. */
export interface MetaCopies {
  id: string;
  inDevices: string[];
  atTop?: string;
}

/** Hears of a folder that cannot be listed. The scan goes on without it. */
export type FolderProblem = (folder: string, message: string) => void;

function list(folder: string, onProblem?: FolderProblem): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "ENOENT" && code !== "ENOTDIR") onProblem?.(folder, `Cannot list "${folder}": ${errorMessage(error)}`);
    return [];
  }
}

/** The folders in which single devices keep a vault's metas. */
export function deviceFolders(vault: string, onProblem?: FolderProblem): string[] {
  const parent = join(metaFolder(vault), "devices");
  return list(parent, onProblem).map((name) => join(parent, name));
}

/** The device that an assignment marker names. A malformed marker names none, so it hides every copy, as in Claudian. */
function assignedDevice(marker: string, id: string): unknown {
  try {
    const assignment = readJsonFile(marker);
    return assignment?.conversationId === id ? assignment.deviceKey : undefined;
  } catch {
    return undefined;
  }
}

function visibleCopies(
  id: string,
  top: string,
  devices: string[],
  has: (folder: string, name: string) => boolean,
): MetaCopies {
  const holds = (folder: string): boolean => has(folder, id + META_SUFFIX) && !has(folder, `${id}.deleted.json`);
  const copyIn = (folder: string): string => folder + sep + id + META_SUFFIX;
  if (!has(top, `${id}.assigned.json`)) {
    return { id, inDevices: devices.filter(holds).map(copyIn), atTop: holds(top) ? copyIn(top) : undefined };
  }
  const device = assignedDevice(join(top, `${id}.assigned.json`), id);
  return { id, inDevices: devices.filter((folder) => basename(folder) === device && holds(folder)).map(copyIn) };
}

/** The paths of all the copies. */
export function copyPaths({ inDevices, atTop }: MetaCopies): string[] {
  return atTop ? [...inDevices, atTop] : inDevices;
}

/** The copies of one conversation as they are now. No meta is opened. */
export function findCopies(vault: string, id: string, devices: string[] = deviceFolders(vault)): MetaCopies {
  return visibleCopies(id, metaFolder(vault), devices, (folder, name) => existsSync(folder + sep + name));
}

/** The copies of every conversation in a vault, in both layouts. No meta is opened. */
export function listCopies(vault: string, onProblem: FolderProblem): MetaCopies[] {
  const top = metaFolder(vault);
  const devices = deviceFolders(vault, onProblem);
  const listings = new Map([top, ...devices].map((folder) => [folder, new Set(list(folder, onProblem))]));
  const names = new Set([...listings.values()].flatMap((listing) => [...listing]));
  // macOS leaves a binary "._NAME" beside each file on some drives.
  return [...names].filter((name) => name.endsWith(META_SUFFIX) && !name.startsWith("._"))
    .map((name) =>
      visibleCopies(basename(name, META_SUFFIX), top, devices, (folder, file) => listings.get(folder)!.has(file))
    )
    .filter((copies) => copyPaths(copies).length > 0);
}
