import { lastPathPart } from "../../_shared/last_path_part.ts";
import { singleSpaced } from "../../_shared/single_spaced.ts";

const COLOR_CODE = /\p{Cc}\[[\d;]*m/gu;
const ROOTED_PATH = /^(?:@|~?\/|\.\.?[\\/]|[a-z]:[\\/]|\\\\)/i;
const PATH_LIKE = /(?<![\w@~.:\\/-])[\w@~.:-]*[\\/][^\s,;"'`()，。、：！？]*/g;
// A Windows path often has spaces in its folders, and is seldom quoted for that.
const DRIVE_FOLDERS = /@?\b[a-z]:\\(?:[^\\:"]{1,40}\\)+/gi;
const QUOTED_PATH = /@?(["'`])((?:~?\/|[a-z]:[\\/]|\\\\)[^"'`\n]{1,260})\1/gi;
// A key or a hash tells a reader nothing, and a recap is shown in more places than the prompt was.
const OPAQUE_TOKEN = /(?<![\w+=-])(?=[\w+=-]*\d)(?=[\w+=-]*[a-z\d]{14})[\w+=-]{20,}/gi;

function shortPath(path: string): string {
  if (/^https?:/.test(path)) return path.replace(/^https?:\/\/(?:[^/]*@)?|[?#].*/g, "");
  const parts = path.split(/[\\/]/).filter(Boolean).length;
  const isPath = ROOTED_PATH.test(path) && parts > 1 || /\.\w{1,5}\b[^\\/]*$/.test(path) || parts > 3;
  return isPath ? lastPathPart(path) : path;
}

/** A sentence without markup, pasted JSON or keys, and with each path cut down to its file's name. */
export function tidySentence(sentence: string): string {
  const plain = sentence
    .replace(COLOR_CODE, "")
    .replace(/\[?\{".*/, "")
    .replace(QUOTED_PATH, (_all, _quote, path) => lastPathPart(path))
    .replace(DRIVE_FOLDERS, "")
    .replace(PATH_LIKE, shortPath)
    .replace(OPAQUE_TOKEN, "…")
    .replace(/^\s*(?:[-*•]|#+|\d+[.)])\s+|`|\*\*|(?<!\S)@(?=[\w-]+\.\w)/g, "");
  return singleSpaced(plain).trim().replace(/(?:,? please)?[ .,:;!。！，：]{0,9}$/i, "");
}
