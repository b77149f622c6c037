import type { Prepared } from "../../core/model.js";
import type { OddsEnvelope } from "../../core/report/envelope.js";
import type { RatioTally } from "./prepare.js";
import type { RatioReport } from "./report.js";
import type { RatioRules } from "./ruleset.js";
import type { RatioScenario } from "./scenario.js";

export type { RatioReport, RatioRules, RatioScenario, RatioTally };

export interface RatioDocuments {
  rules: RatioRules;
  scenario: RatioScenario;
  report: RatioReport;
  odds: OddsEnvelope<"ratio">;
  prepared: Prepared<RatioTally>;
  /** A battle is one step, so it has no state, and none of what goes with one. */
  state: never;
  start: never;
  input: never;
  view: never;
}
