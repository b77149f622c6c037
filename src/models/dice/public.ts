export type { DiceInput, DicePending, DiceState, DiceView } from "./live.js";
export type { DiceOdds } from "./odds/index.js";
export type { DiceEvent, DiceReport } from "./report.js";
export type { DiceRules } from "./ruleset.js";
export type { DiceScenario } from "./scenario.js";
