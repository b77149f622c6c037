// Linear conditions that every army in a box meets if it wins, or loses few enough. They tighten as the box shrinks.
import { at } from "../../../core/lists.js";
import {
  type Fraction,
  least,
  ONE,
  over,
  roundDown,
  roundUp,
  times,
  toFloat,
  whole,
} from "../../../core/numbers/fraction.js";
import type { Battle } from "../../../models/ratio/battle.js";
import { type Box, type Form, type Forms, leastQuotient, valueAt } from "./forms.js";
import type { Row } from "./simplex.js";

/** Room for the rounding in a few dozen float operations, for each unit type. */
const slack = (types: number) => (4 * types + 32) * Number.EPSILON;

/** `Σ weight × form ≥ atLeast`, in variables that run from 0 to 1 across the box. */
export function rowOf({ low, high }: Box, atLeast: number, ...parts: (readonly [weight: number, form: Form])[]): Row {
  const terms = low.map(() => 0);
  let [least, size] = [atLeast, Math.abs(atLeast)];
  for (const [weight, form] of parts) {
    least -= weight * valueAt(form, low);
    size += Math.abs(weight) * valueAt(form, high);
    for (let i = 0; i < terms.length; i++)
      terms[i] = at(terms, i) + weight * at(form.each, i) * (at(high, i) - at(low, i));
  }
  return { terms, least, doubt: size * slack(low.length) };
}

/**
 * An army wins if `power ≥ resistance / edge`. For any `s`, the right side is `s + (resistance − s × edge) / edge`.
 * With `s` at its least or greatest in the box, that bracket keeps one sign, so a corner's `edge` can stand for the divisor.
 * The error is a product of two of the box's widths, and so falls quickly. Undefined where no army in the box wins.
 */
export function winningRows({ power, edge, resistance, headcount }: Forms, box: Box): Row[] | undefined {
  const rows = [rowOf(box, 1, [1, headcount])];
  const lowest = leastQuotient(resistance, edge, box);
  if (lowest === Number.POSITIVE_INFINITY) return undefined;
  const highest = 1 / leastQuotient(edge, resistance, box);
  for (const [s, divisor] of [
    [lowest, valueAt(edge, box.high)],
    [highest, valueAt(edge, box.low)],
  ] as const) {
    if (divisor > 0 && Number.isFinite(s))
      rows.push(rowOf(box, s, [1, power], [-1 / divisor, resistance], [s / divisor, edge]));
  }
  return rows;
}

/** The largest headcount at which a winner from a box could lose no more than `mostLost`. Negative if none could. */
export type SizeLimit = (box: Box) => number;

export function sizeLimit({ tables, forces }: Battle, forms: Forms, defenders: number, mostLost: number): SizeLimit {
  const { winner_rounds, minimum_per_type } = tables.rules.losses;
  const cap = tables.winnerCap && Number(roundDown(times(tables.winnerCap, whole(defenders))));
  if (defenders === 0 || (cap !== undefined && cap <= mostLost)) return () => Number.POSITIVE_INFINITY;

  const curve = tables.curves.winner;
  const { lossFactor } = forces.attacker.circumstances;
  /** At a bound of the curve the limit is exact, which spares the search a whole layer of near misses. */
  const limitAt = (curveShare: Fraction) => {
    const share = least(times(curveShare, lossFactor), ONE);
    if (share.n === 0n) return Number.POSITIVE_INFINITY;
    return Number(
      winner_rounds === "up" ? roundDown(over(whole(mostLost), share)) : roundUp(over(whole(mostLost + 1), share)) - 1n,
    );
  };
  const [atMin, atMax] = [limitAt(curve.min), limitAt(curve.max)];
  const allowed = ((winner_rounds === "up" ? mostLost : mostLost + 1) / toFloat(lossFactor)) * (1 + 1e-9);
  const terms = { base: toFloat(curve.base), slope: toFloat(curve.slope), inverse: toFloat(curve.inverse) };

  return (box) => {
    if (box.low.reduce((forced, count) => forced + Math.min(count, minimum_per_type), 0) > mostLost) return -1;
    const { share, toll } = leastOnCurve(terms, forms, box);
    const isBeyondCurve = toll > allowed && toFloat(times(curve.max, lossFactor)) <= 1;
    const onCurve = isBeyondCurve ? 0 : share > 0 ? Math.floor(allowed / share) : Number.POSITIVE_INFINITY;
    return Math.min(atMin, Math.max(atMax, onCurve));
  };
}

/** Lower bounds on the unclamped curve's share for winners in a box, and on that share times their headcount. */
function leastOnCurve({ base, slope, inverse }: Record<"base" | "slope" | "inverse", number>, forms: Forms, box: Box) {
  const { power, edge, resistance, headcount } = forms;
  const lowest = leastQuotient(resistance, edge, box);
  const rLow = Math.max(1, valueAt(power, box.low) * leastQuotient(edge, resistance, box) || 1);
  const rHigh = lowest > 0 ? Math.max(rLow, valueAt(power, box.high) / lowest) : Number.POSITIVE_INFINITY;
  const [fewest, most] = [valueAt(headcount, box.low), valueAt(headcount, box.high)];
  const sloped = base + (slope === 0 ? 0 : slope * ((slope > 0 ? rLow : rHigh) - 1));
  // Headcount over ratio depends on the mix alone, not on the size, so it has a bound of its own.
  const inverseToll =
    inverse > 0 && lowest > 0
      ? inverse * leastQuotient(headcount, power, box) * lowest
      : Math.min(0, inverse) * (most / rLow);
  return {
    share: sloped + inverse / (inverse > 0 ? rHigh : rLow) - 1e-12,
    toll: sloped * (sloped > 0 ? fewest : most) + inverseToll,
  };
}
