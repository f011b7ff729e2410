import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { excerpt } from "../../_shared/excerpt.ts";
import { terminalLine } from "../../_shared/terminal_text.ts";
import { fitLine } from "./fit_line.ts";

// pi-session-recap's key, so that having both installed still shows one line.
const WIDGET_KEY = "session-synopsis";
const LABEL = " Recap: ";
const MIN_COLUMNS_FOR_LABEL = 50;
const MAX_LENGTH = 500;

/** Shows a recap above the editor, or hides the widget when there is none. */
export function showWidget(ctx: ExtensionContext, recap: string | undefined): void {
  const line = excerpt(terminalLine(recap?.slice(0, MAX_LENGTH * 4) ?? ""), MAX_LENGTH);
  if (line === "") return ctx.ui.setWidget(WIDGET_KEY, undefined);
  // RPC drops components, and the TUI wraps plain lines.
  if (ctx.mode !== "tui") return ctx.ui.setWidget(WIDGET_KEY, [line]);
  ctx.ui.setWidget(WIDGET_KEY, (_tui, theme) => {
    let fitted = { columns: -1, text: "" };
    return {
      render(columns) {
        const label = columns < MIN_COLUMNS_FOR_LABEL ? "" : LABEL;
        // Pi renders on every keystroke and streamed token.
        if (fitted.columns !== columns) fitted = { columns, text: fitLine(line, columns - label.length) };
        return [theme.fg("dim", label) + theme.fg("muted", fitted.text)];
      },
      invalidate() {},
    };
  });
}
