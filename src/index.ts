// Everything exported here is promised for ever.
import "./engine/all-models.js";

export { CasusError, type ErrorCode } from "./core/errors.js";
export type { Army, Prepared, Tally } from "./core/model.js";
export type { Modifier } from "./core/modifiers.js";
export type { Losses, Result } from "./core/report/envelope.js";
export { odds, prepare, resolve } from "./engine/battles.js";
export { explain } from "./engine/explain.js";
export { loadRules } from "./engine/load.js";
export type { Odds, Report, Rules, RulesSource, Scenario } from "./engine/models.js";
export { place } from "./engine/place.js";
export { roles } from "./engine/roles.js";
export { type BattleState, startBattle, step, view } from "./engine/rounds.js";
export type { Archive } from "./engine/stored.js";
export { type Verification, verify } from "./engine/verify.js";
export type * from "./models/dice/public.js";
export type * from "./models/fleet/public.js";
export type { RatioReport, RatioRules, RatioScenario, RatioTally } from "./models/ratio/types.js";
