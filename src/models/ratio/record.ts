// Turns a battle's outcome into its report.
import { at, byId } from "../../core/lists.js";
import { toFloat } from "../../core/numbers/fraction.js";
import { lossTable, REPORT_FORMAT } from "../../core/report/envelope.js";
import { byRole, ROLES, type Role } from "../../core/roles.js";
import { type Battle, lossesOf, type Outcome } from "./battle.js";
import { recordSteps } from "./record-steps.js";
import type { PartyOutcome, RatioReport, RatioWarning } from "./report.js";
import type { RatioScenario } from "./scenario.js";
import { lossesByParty, plunderByParty, powerByParty } from "./steps/owners.js";
import { isLowValue } from "./steps/plunder.js";
import { hintsAgainst } from "./targets.js";

export const REVISION = 1;

export function record(scenario: RatioScenario, battle: Battle, outcome: Outcome): RatioReport {
  const { tables, forces } = battle;
  const { name, hash } = tables.rules;
  const report: RatioReport = {
    format: REPORT_FORMAT,
    model: "ratio",
    revision: REVISION,
    rules: { name, hash },
    scenario,
    result: outcome.verdict.winner === "attacker" ? "victory" : "defeat",
    combat_ratio: outcome.ratio === "endless" ? null : toFloat(outcome.ratio),
    attacker_losses: lossTable(tables.units, lossesOf(tables, outcome, "attacker")),
    defender_losses: lossTable(tables.units, lossesOf(tables, outcome, "defender")),
    plunder: byId(tables.resources, outcome.spoils.amounts),
    warnings: warningsOf(battle, outcome),
    steps: recordSteps(battle, outcome),
  };
  if (forces.attacker.parties.length + forces.defender.parties.length > 2) {
    report.parties = byRole((role) => partiesOf(scenario, battle, outcome, role));
  }
  const target = targetOf(battle, outcome);
  if (target) report.target = target;
  return report;
}

function warningsOf({ tables, target }: Battle, { lines, spoils }: Outcome): RatioWarning[] {
  const warnings: RatioWarning[] = [];
  for (const side of ROLES) {
    const capped = lines[side].stacks.filter(({ strength }) => strength.unclamped);
    if (capped.length === 0) continue;
    for (const type of new Set(capped.map((stack) => stack.type))) {
      warnings.push({ code: "modifier_capped", side, unit: at(tables.units, type) });
    }
  }
  if (isLowValue(tables, target, spoils)) warnings.push({ code: "low_value_target" });
  return warnings;
}

function partiesOf(scenario: RatioScenario, { tables, forces }: Battle, outcome: Outcome, role: Role): PartyOutcome[] {
  const force = forces[role];
  const powers = powerByParty(force, outcome.lines[role].stacks);
  const losses = lossesByParty(force, lossesOf(tables, outcome, role));
  const plunder = role === "attacker" ? plunderByParty(force, powers, outcome.spoils.amounts) : undefined;
  return [scenario[role], ...(scenario[role].allies ?? [])].map(({ name }, party) => ({
    ...(name !== undefined && { name }),
    power: toFloat(at(powers, party)),
    losses: lossTable(tables.units, at(losses, party)),
    ...(plunder && { plunder: byId(tables.resources, at(plunder, party)) }),
  }));
}

function targetOf({ tables, target }: Battle, { verdict }: Outcome): RatioReport["target"] {
  if (target.kind === "army") return undefined;
  const army = { units: { ...target.units }, hints: hintsAgainst(tables, target.units) };
  if (target.kind === "npc") return { npc: target.name, ...army };
  const { floor, theme, title } = target;
  return { tower_floor: floor, theme, ...army, ...(title !== undefined && verdict.winner === "attacker" && { title }) };
}
