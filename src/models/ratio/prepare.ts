import { at } from "../../core/lists.js";
import type { Prepared } from "../../core/model.js";
import { toFloat } from "../../core/numbers/fraction.js";
import { byRole } from "../../core/roles.js";
import { armyReader } from "../../core/scenario.js";
import { type Battle, fight, lossesOf } from "./battle.js";
import { fastBattle, fightQuickly, type RatioTally } from "./fast/battle.js";
import { withArmy } from "./force.js";
import { MOST_UNITS } from "./ruleset.js";
import { armyField } from "./scenario.js";

const ATTACKER = ["attacker", "units"];
const DEFENDER = ["defender", "units"];

export function prepareBattle(battle: Battle): Prepared<RatioTally> {
  const { tables, forces } = battle;
  const fast = fastBattle(battle);
  const readArmy = armyReader(tables.units, armyField(tables), MOST_UNITS);
  const given = byRole((role) => at(forces[role].parties, 0).counts);
  return {
    units: tables.rules.unit_order,
    fight(attacker = given.attacker, defender = given.defender) {
      readArmy(ATTACKER, attacker, fast.attacker.own);
      readArmy(DEFENDER, defender, fast.defender.own);
      return (
        fightQuickly(fast) ??
        tallyExactly({ ...battle, forces: byRole((role) => withArmy(forces[role], Array.from(fast[role].own))) })
      );
    },
  };
}

function tallyExactly(battle: Battle): RatioTally {
  const outcome = fight(battle);
  return {
    result: outcome.verdict.winner === "attacker" ? "victory" : "defeat",
    combat_ratio: outcome.ratio === "endless" ? null : toFloat(outcome.ratio),
    attacker_losses: lossesOf(battle.tables, outcome, "attacker"),
    defender_losses: lossesOf(battle.tables, outcome, "defender"),
    plunder: [...outcome.spoils.amounts],
  };
}
