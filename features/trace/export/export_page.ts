import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { WEB_STYLE } from "../web_style.generated.ts";
import { EXPORT_MARK } from "./export_mark.ts";
import { EXPORT_SCRIPT } from "./export_script.generated.ts";

const hashSource = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** As base64, a session's text has no character that could end its element. */
async function dataElement(id: string, pieces: string[]): Promise<string> {
  const packed = await promisify(gzip)(Buffer.concat(pieces.map((piece) => Buffer.from(piece))));
  return `<script type="application/gzip" id="${id}">${packed.toString("base64")}</script>`;
}

/** The viewer and the two files as one page, which may run only its own script and can load nothing. */
export async function exportPage(files: { session: string[]; trace: string[] }): Promise<string> {
  // The Markdown and highlighting libraries name these tags in their patterns.
  const script = EXPORT_SCRIPT.replace(/<(?=\/?script[\s/>])/gi, "\\x3C");
  const policy = `default-src 'none'; script-src ${hashSource(script)}; style-src ${hashSource(WEB_STYLE)}; ` +
    "img-src data:; base-uri 'none'; form-action 'none'";
  const data = await Promise.all([dataElement("session-data", files.session), dataElement("trace-data", files.trace)]);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${EXPORT_MARK}
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>pi-logbook</title>
<link rel="icon" href="data:,">
<style>${WEB_STYLE}</style>
${data.join("\n")}
<script type="module">${script}</script>
</head>
<body><noscript>This Pi session needs JavaScript to show. Open the file in a browser.</noscript></body>
</html>
`;
}
