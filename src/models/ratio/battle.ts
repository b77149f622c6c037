// The rulebook, in exact fractions. This is what a battle means; `fast/` only gets there sooner.
import { fail } from "../../core/errors.js";
import type { Fraction } from "../../core/numbers/fraction.js";
import { type ByRole, byRole, enemyOf } from "../../core/roles.js";
import { circumstancesOf } from "./circumstances.js";
import { countsOf, type Force, muster } from "./force.js";
import type { RatioScenario } from "./scenario.js";
import { armyOf, weighEach } from "./steps/advantage.js";
import { type Shares, shareLosses, type Toll, tollOf } from "./steps/losses.js";
import { type Spoils, takePlunder } from "./steps/plunder.js";
import { powerOf, stacksOf } from "./steps/power.js";
import { combatRatio, decideWinner, type Line, type Verdict } from "./steps/ratio.js";
import type { Tables } from "./tables.js";
import { type Target, targetOf } from "./targets.js";

export interface Battle {
  readonly tables: Tables;
  readonly forces: ByRole<Force>;
  readonly target: Target;
}

export interface Outcome {
  readonly lines: ByRole<Line>;
  readonly ratio: Fraction | "endless";
  readonly verdict: Verdict;
  /** Undefined without defenders, when nobody falls. */
  readonly casualties: ByRole<{ toll: Toll; shares: Shares }> | undefined;
  readonly spoils: Spoils;
}

export function setUp(tables: Tables, scenario: RatioScenario): Battle {
  const target = targetOf(tables, scenario.defender);
  const circumstances = circumstancesOf(tables, scenario);
  const forces = {
    attacker: muster(tables, scenario.attacker, scenario.attacker.units, circumstances.attacker),
    defender: muster(tables, scenario.defender, target.units, circumstances.defender),
  };
  return { tables, forces, target };
}

export function fight({ tables, forces, target }: Battle): Outcome {
  const lines = formLines(tables, forces);
  const ratio = combatRatio(tables, lines);
  const verdict = decideWinner(tables, ratio);
  const isUndefended = lines.defender.army.size === 0n;
  const casualties = isUndefended
    ? undefined
    : byRole((role) => {
        const toll = tollOf(tables, forces[role], lines, verdict);
        return { toll, shares: shareLosses(tables, lines[role].army.counts, lines[role].vulnerabilities, toll) };
      });
  const spoils = takePlunder(tables, target, verdict, isUndefended);
  return { lines, ratio, verdict, casualties, spoils };
}

function formLines({ units, matrix }: Tables, forces: ByRole<Force>): ByRole<Line> {
  const armies = byRole((role) => armyOf(countsOf(forces[role], units)));
  if (armies.attacker.size === 0n) fail("no_combat", ["attacker", "units"], "an attack needs at least one unit");
  return byRole((role) => {
    const army = armies[role];
    const stacks = stacksOf(forces[role]);
    return {
      army,
      stacks,
      power: powerOf(stacks),
      vulnerabilities: weighEach(matrix.taken, army, armies[enemyOf(role)]),
    };
  });
}
