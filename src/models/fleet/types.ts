import type { Prepared } from "../../core/model.js";
import type { OddsEnvelope } from "../../core/report/envelope.js";
import type { FleetStart } from "./live.js";
import type {
  FleetInput,
  FleetReport,
  FleetRules,
  FleetScenario,
  FleetState,
  FleetTally,
  FleetView,
} from "./public.js";

export interface FleetDocuments {
  rules: FleetRules;
  scenario: FleetScenario;
  report: FleetReport;
  odds: OddsEnvelope<"fleet">;
  prepared: Prepared<FleetTally>;
  state: FleetState;
  start: FleetStart;
  input: FleetInput;
  view: FleetView;
}
