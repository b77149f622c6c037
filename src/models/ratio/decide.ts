import { type Battle, fight } from "./battle.js";
import { type FastBattle, fightQuickly, readPlunderShare } from "./fast/battle.js";
import { type Figures, noteOutcome } from "./figures.js";
import { leaderCounts } from "./force.js";

/** A battle's figures. They hold until the ruleset's next battle. */
export function decide(setup: FastBattle): Figures {
  const { battle, fast } = setup;
  const { attacker, defender, plunder } = fast.figures;
  const attackers = leaderCounts(battle.forces.attacker);
  const defenders = leaderCounts(battle.forces.defender);
  for (let type = 0; type < attackers.length; type++) {
    attacker.counts[type] = attackers[type] as number;
    defender.counts[type] = defenders[type] as number;
  }
  for (let i = 0; i < plunder.length; i++) plunder[i] = 0;
  if (!fightQuickly(setup)) return decideExactly(battle, fast.figures);
  // A report gives the plunder share even where there is nothing to take.
  fast.figures.plunderPart.count = 0;
  return readPlunderShare(setup) ? fast.figures : decideExactly(battle, fast.figures);
}

export function decideExactly(battle: Battle, figures: Figures): Figures {
  noteOutcome(figures, battle.tables, fight(battle));
  return figures;
}
