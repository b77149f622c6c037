export type { FleetInput, FleetState } from "./live.js";
export type { FleetMove, FleetPlacement } from "./place.js";
export type { FleetTally } from "./prepare.js";
export type { FleetEvent, FleetReport, FleetRound } from "./report.js";
export type { FleetRules } from "./ruleset.js";
export type { FleetAssignment, FleetOrder, FleetScenario, FleetSide, FleetTemplate } from "./scenario.js";
export type { FleetView } from "./view.js";
