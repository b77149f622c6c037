// The rulebook again, on floats. It answers only where an error bound proves that exact fractions
// would give the same counts, and a property test holds the two together.
import type { Battle } from "../battle.js";
import type { Figures } from "../figures.js";
import { applyRate, readGauge } from "./gauge.js";
import { expose, formUp, powerWithAdvantage } from "./line.js";
import { shareQuickly } from "./losses.js";
import type { FastTables, LossGauges } from "./tables.js";

export interface FastBattle {
  readonly battle: Battle;
  readonly fast: FastTables;
  readonly attackerGauges: LossGauges;
  readonly defenderGauges: LossGauges;
  /** Without any, `figures.plunder` is left alone. */
  readonly hasSpoils: boolean;
  /**
   * A bound on the ratio's relative error. The ratio is a product and quotient of at most four sums whose terms are
   * not negative, so nothing cancels: a sum is off by half an epsilon a term, and a term by that for each of its few operations.
   */
  readonly doubt: number;
}

export function fastBattle(battle: Battle, fast: FastTables): FastBattle {
  const { attacker, defender } = battle.forces;
  const terms = battle.tables.units.length + Math.max(attacker.parties.length, defender.parties.length);
  return {
    battle,
    fast,
    attackerGauges: fast.lossGauges(attacker.circumstances.lossFactor),
    defenderGauges: fast.lossGauges(defender.circumstances.lossFactor),
    hasSpoils: battle.target.fixed !== battle.tables.nothing || battle.target.stakes !== battle.tables.nothing,
    doubt: (2 * terms + 32) * Number.EPSILON,
  };
}

/** Fills in `fast.figures`, whose `counts` start as each side's leader's. False where only exact fractions can tell. */
export function fightQuickly(setup: FastBattle): boolean {
  const { battle, fast } = setup;
  const { figures, mostSoldiers } = fast;
  return (
    formUp(figures.attacker, battle.forces.attacker) &&
    formUp(figures.defender, battle.forces.defender) &&
    figures.attacker.size + figures.defender.size <= mostSoldiers &&
    decideWinner(setup, figures) &&
    (!setup.hasSpoils || takePlunder(setup, figures)) &&
    countLosses(setup, figures)
  );
}

function decideWinner({ battle, fast: { isOverall }, doubt }: FastBattle, figures: Figures): boolean {
  const { dealt, taken, scale } = battle.tables.matrix.floats;
  const { attacker, defender } = figures;
  const overall = expose(attacker, defender, taken) / (attacker.size * defender.size * scale);
  const raw = attacker.power / defender.power;
  const ratio = isOverall
    ? raw * overall
    : powerWithAdvantage(attacker, defender, dealt) / powerWithAdvantage(defender, attacker, dealt);
  figures.rawRatio = raw;
  figures.advantage = isOverall ? overall : ratio / raw;
  figures.ratio = ratio;
  figures.winner = ratio > 1 ? "attacker" : "defender";
  figures.tie = false;
  figures.doubt = doubt;
  figures.effectiveRatio = ratio > 1 ? ratio : 1 / ratio;
  // This also turns away a ratio of 0, an endless one, and the NaN of an empty army.
  return figures.effectiveRatio > 1 + 2 * doubt && figures.effectiveRatio < 1e100;
}

function countLosses({ battle, fast, attackerGauges, defenderGauges }: FastBattle, figures: Figures): boolean {
  const won = figures.winner === "attacker";
  const winner = won ? figures.attacker : figures.defender;
  const loser = won ? figures.defender : figures.attacker;
  const winnerGauge = won ? attackerGauges.winner : defenderGauges.winner;
  const loserGauge = won ? defenderGauges.losing_defender : attackerGauges.losing_attacker;
  winner.toll.count = winner.size;
  loser.toll.count = loser.size;
  if (!readGauge(winnerGauge, figures, fast.winnerRoundsUp, winner.toll)) return false;
  if (!readGauge(loserGauge, figures, fast.loserRoundsUp, loser.toll)) return false;
  winner.cap = fast.winnerCap ? applyRate(fast.winnerCap, loser.size, false) : Number.POSITIVE_INFINITY;
  loser.cap = Number.POSITIVE_INFINITY;
  shareQuickly(battle.tables, fast, winner);
  shareQuickly(battle.tables, fast, loser);
  return true;
}

function takePlunder(setup: FastBattle, figures: Figures): boolean {
  const { plunder, plunderPart } = figures;
  const { fixed, stakes } = setup.battle.target;
  const won = figures.winner === "attacker";
  for (let i = 0; i < plunder.length; i++) {
    plunder[i] = won ? (fixed[i] as number) : 0;
    if (!won || stakes[i] === 0) continue;
    plunderPart.count = stakes[i] as number;
    if (!readPlunderShare(setup)) return false;
    plunder[i] = (plunder[i] as number) + plunderPart.rounded;
  }
  return true;
}

export function readPlunderShare({ battle, fast }: FastBattle): boolean {
  const gauge = battle.target.kind === "npc" ? fast.rewardGauge : fast.storeGauge;
  return readGauge(gauge, fast.figures, false, fast.figures.plunderPart);
}
