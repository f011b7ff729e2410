// All that only a refresh needs, behind one lazy import: restoring the widget is part of Pi's start-up.
export { localRecap } from "../local/local_recap.ts";
export { askModel } from "../model/ask_model.ts";
export { chooseModel, modelName } from "../model/choose_model.ts";
export { recapInput } from "../model/recap_input.ts";
export { createSpending } from "./spending.ts";
