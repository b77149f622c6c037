// A volley in exact whole numbers, with every stat worked out afresh. `fast/` only gets there sooner.
import { at, sumBig } from "../../../core/lists.js";
import { type Fraction, ONE, roundHalfUp, scale, times, toFloat } from "../../../core/numbers/fraction.js";
import { split } from "../../../core/numbers/split.js";
import { safeCount } from "../../../core/numbers/written.js";
import { land } from "../buckets.js";
import { type Arithmetic, exposed, type Fleet, type Group, living, nameOf } from "../fleet.js";
import type { Hit, Shot, Volley } from "../report.js";
import { type Armour, armourOf, bonusesOn, fullHpOf, gunsOf, nextCrit, shipStatsOf, statsOn } from "../stats.js";
import { counterOf, exposureOf, weightsOf } from "./aim.js";

export const plainArithmetic: Arithmetic = {
  fullHp: (fleet, group) => fullHpOf(statsOn(fleet, group)),
  shipStats: (fleet, group) => shipStatsOf(fleet.tables, statsOn(fleet, group)),
  fire,
};

/** By damage type. */
type Damage = bigint[];

function fire(firer: Fleet, target: Fleet, direction: string, volley: Volley | undefined): boolean {
  const { tables } = firer;
  const counter = counterOf(firer, target);
  const shots = shoot(firer, target, direction, counter);
  const bonuses = bonusesOn(target);
  const armours = new Map(living(target).map((group) => [group, armourOf(tables, statsOn(target, group, bonuses))]));

  let damage = tables.damageTypes.map((name) =>
    sumBig(shots.filter(({ type }) => type === name).map((shot) => BigInt(shot.damage))),
  );
  while (sumBig(damage) > 0n && living(target).length > 0) {
    const total = safeDamage(sumBig(damage));
    const groups = exposed(target);
    const shares = damage.map((amount) => distribute(amount, groups, weightsOf(target, direction)));
    const blows = groups.map((group, i) =>
      strike(
        target,
        group,
        armours.get(group) as Armour,
        shares.map((share) => at(share, i)),
      ),
    );
    volley?.passes.push({ damage: total, hits: blows.map(({ hit }) => hit).filter(({ parts }) => parts.length > 0) });
    damage = damage.map((_, type) => sumBig(blows.map(({ unspent }) => at(unspent, type))));
  }
  if (volley) Object.assign(volley, { counter: toFloat(counter), shots });
  return shots.some(({ crit }) => crit !== null);
}

export const safeDamage = (damage: bigint): number => safeCount(damage, "a volley's damage");

/** Step 2: what each group deals. */
function shoot(firer: Fleet, target: Fleet, direction: string, counter: Fraction): Shot[] {
  const { tables, attacks } = firer;
  const bonuses = bonusesOn(firer);
  return exposed(firer).map((group) => {
    const guns = gunsOf(statsOn(firer, group, bonuses));
    const exposure = exposureOf(target, direction, group.unit);
    const firstStrike = attacks === 1 ? guns.firstStrike : undefined;
    const crit = guns.critEvery > 0 && attacks % guns.critEvery === 0 ? tables.critMultiplier : undefined;
    const each = [counter, exposure, firstStrike ?? ONE, crit ?? ONE].reduce(times, guns.damage);
    const { unit, position } = nameOf(firer, group);
    return {
      unit,
      position,
      count: group.ships,
      each: toFloat(guns.damage),
      exposure: toFloat(exposure),
      first_strike: firstStrike ? toFloat(firstStrike) : null,
      crit: crit?.float ?? null,
      type: at(tables.damageTypes, at(tables.ships, group.unit).damageType),
      damage: safeDamage(roundHalfUp(scale(each, group.ships))),
      next_crit: nextCrit(guns.critEvery, attacks),
    };
  });
}

/** Step 3: among the occupied positions by their weights, and then among a position's groups by their pools. */
function distribute(amount: bigint, groups: readonly Group[], weights: readonly bigint[]): bigint[] {
  const occupied = [...new Set(groups.map(({ position }) => position))];
  const pulls = occupied.map((position) => at(weights, position));
  // Ships cannot hide where the direction has no weight.
  const shares = split(amount, sumBig(pulls) > 0n ? pulls : pulls.map(() => 1n));
  return occupied.flatMap((position, i) => {
    const pools = groups.filter((group) => group.position === position).map(({ pool }) => BigInt(pool));
    return split(at(shares, i), pools);
  });
}

/** Steps 4 to 6: shields and evasion, the ships that it lands on, and what a destroyed group leaves unspent. */
function strike(target: Fleet, group: Group, armour: Armour, parts: Damage): { hit: Hit; unspent: Damage } {
  const pool = BigInt(group.pool);
  const through = parts.map((part, type) => roundHalfUp(scale(at(armour.shields, type).through, part)));
  const dealt = roundHalfUp(scale(armour.unevaded, sumBig(through)));
  const { landed, destroyed, wounded } = land(group, Number(dealt));
  const unspent = parts.map((part) => (dealt > pool ? (part * (dealt - pool)) / dealt : 0n));

  const noted = parts.map((part, type) => ({
    type: at(target.tables.damageTypes, type),
    damage: Number(part),
    shield: toFloat(at(armour.shields, type).points),
    stopped: Number(part - at(through, type)),
  }));
  const { unit, position } = nameOf(target, group);
  const evaded = Number(sumBig(through) - dealt);
  const reached = noted.filter(({ damage }) => damage > 0);
  return { hit: { unit, position, parts: reached, evaded, dealt: Number(dealt), landed, destroyed, wounded }, unspent };
}
