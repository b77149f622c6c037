// The rulebook again, on floats, for bulk work. It answers only where an error bound proves that
// exact fractions would give the same counts, and a property test holds the two together.
import type { Tally } from "../../../core/model.js";
import { isLess, minus, ONE, over, times, ZERO } from "../../../core/numbers/fraction.js";
import { byRole } from "../../../core/roles.js";
import type { Battle } from "../battle.js";
import { applyRate, type Gauge, gaugeOf, rateOf, readGauge, scaledGauge, UNSURE } from "./gauge.js";
import { shareQuickly, zeros } from "./losses.js";
import { dot, type FastSide, fastSide, formUp, totalOf, weigh } from "./side.js";

export interface RatioTally extends Tally {
  result: "victory" | "defeat";
  combat_ratio: number | null;
  /** In the order of the ruleset's resources. */
  plunder: number[];
}

/** A victory pays `floor + the gauge's part of span`, for each resource. */
interface Purse {
  readonly gauge: Gauge;
  readonly floors: readonly number[];
  readonly spans: readonly number[];
}

export type FastBattle = ReturnType<typeof fastBattle>;

export function fastBattle(battle: Battle) {
  const { tables, forces } = battle;
  const { curves, matrix, rules } = tables;
  const sides = byRole((role) => fastSide(tables, forces[role]));
  const dealt = Float64Array.from(matrix.dealt.flat(), Number);
  const terms = tables.units.length + Math.max(forces.attacker.parties.length, forces.defender.parties.length);
  return {
    tables,
    ...sides,
    dealt,
    taken: Float64Array.from(matrix.taken.flat(), Number),
    scale: Number(matrix.scale),
    /** Up to this many soldiers a side, every weight is a whole number that a float holds. */
    mostSoldiers:
      sides.attacker.isTame && sides.defender.isTame
        ? Number.MAX_SAFE_INTEGER / 2 / dealt.reduce((a, b) => Math.max(a, b), 1)
        : 0,
    /**
     * A bound on the ratio's relative error. It is a quotient of three sums of terms that are not negative, so nothing
     * cancels: each sum is off by at most half an epsilon for each term, and for each of a few operations within one.
     */
    doubt: (2 * terms + 32) * Number.EPSILON,
    isPerStack: rules.advantage === "per_stack",
    attackerWins: scaledGauge(curves.winner, forces.attacker.lossFactor),
    attackerLoses: scaledGauge(curves.losing_attacker, forces.attacker.lossFactor),
    defenderWins: scaledGauge(curves.winner, forces.defender.lossFactor),
    defenderLoses: scaledGauge(curves.losing_defender, forces.defender.lossFactor),
    winnerRoundsUp: rules.losses.winner_rounds === "up",
    loserRoundsUp: rules.losses.loser_rounds === "up",
    winnerCap: tables.winnerCap && rateOf(tables.winnerCap),
    purse: purseOf(battle),
  };
}

function purseOf({ tables, target }: Battle): Purse {
  const curve = tables.curves.plunder;
  const none = zeros(tables.resources.length);
  if (target.kind !== "npc") {
    const gauge = scaledGauge(curve, tables.exposed);
    return target.kind === "army"
      ? { gauge, floors: none, spans: target.stored ?? none }
      : { gauge, floors: target.rewards, spans: none };
  }
  const rewards = tables.resources.map((resource) => target.rewards[resource] ?? { min: 0, max: 0 });
  const spans = rewards.map(({ min, max }) => max - min);
  const floors = rewards.map(({ min }) => min);
  if (!isLess(curve.min, curve.max)) return { gauge: gaugeOf(curve, () => ONE, ONE, ZERO), floors, spans };
  const factor = over(ONE, minus(curve.max, curve.min));
  const along = (share: typeof ONE) => times(minus(share, curve.min), factor);
  return { gauge: gaugeOf(curve, along, along(ZERO), factor), floors, spans };
}

/** Fights the armies in `attacker.own` and `defender.own`. Undefined where only exact fractions can tell. */
export function fightQuickly(battle: FastBattle): RatioTally | undefined {
  const { tables, attacker, defender, doubt } = battle;
  if (!formUp(attacker) || !formUp(defender) || Math.max(attacker.size, defender.size) > battle.mostSoldiers)
    return undefined;
  const ratio = combatRatio(battle, attacker, defender);
  // This also turns away a ratio of 0, an endless one, and 0 / 0.
  if (!(ratio > 0 && ratio < 1e200 && Math.abs(ratio - 1) > 2 * doubt)) return undefined;

  const won = ratio > 1;
  const r = won ? ratio : 1 / ratio;
  const winner = won ? attacker : defender;
  const loser = won ? defender : attacker;
  const winnerToll = readGauge(
    won ? battle.attackerWins : battle.defenderWins,
    r,
    doubt,
    winner.size,
    battle.winnerRoundsUp,
  );
  const loserToll = readGauge(
    won ? battle.defenderLoses : battle.attackerLoses,
    r,
    doubt,
    loser.size,
    battle.loserRoundsUp,
  );
  const plunder = won ? takePlunder(battle.purse, r, doubt) : zeros(battle.purse.spans.length);
  if (winnerToll === UNSURE || loserToll === UNSURE || !plunder) return undefined;

  const cap = battle.winnerCap ? applyRate(battle.winnerCap, loser.size, false) : Number.POSITIVE_INFINITY;
  const winnerLosses = shareQuickly(tables, winner, winnerToll, cap);
  const loserLosses = shareQuickly(tables, loser, loserToll, Number.POSITIVE_INFINITY);
  return {
    result: won ? "victory" : "defeat",
    combat_ratio: ratio,
    attacker_losses: won ? winnerLosses : loserLosses,
    defender_losses: won ? loserLosses : winnerLosses,
    plunder,
  };
}

/** Leaves each side's vulnerabilities in its `weights`. */
function combatRatio(battle: FastBattle, attacker: FastSide, defender: FastSide): number {
  let perStack = 0;
  if (battle.isPerStack) {
    weigh(attacker, defender, battle.dealt);
    weigh(defender, attacker, battle.dealt);
    const attack = dot(attacker.powers, attacker.weights, attacker.present) / defender.size;
    perStack = attack / (dot(defender.powers, defender.weights, defender.present) / attacker.size);
  }
  weigh(attacker, defender, battle.taken);
  weigh(defender, attacker, battle.taken);
  if (battle.isPerStack) return perStack;
  const advantage =
    dot(defender.counts, defender.weights, defender.present) / (attacker.size * defender.size * battle.scale);
  return (totalOf(attacker.powers, attacker.present) / totalOf(defender.powers, defender.present)) * advantage;
}

function takePlunder({ gauge, floors, spans }: Purse, r: number, doubt: number): number[] | undefined {
  const plunder = zeros(spans.length);
  for (let i = 0; i < spans.length; i++) {
    const span = spans[i] as number;
    const part = span === 0 ? 0 : readGauge(gauge, r, doubt, span, false);
    if (part === UNSURE) return undefined;
    plunder[i] = (floors[i] as number) + part;
  }
  return plunder;
}
