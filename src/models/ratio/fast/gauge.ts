import {
  type Fraction,
  least,
  ONE,
  reduced,
  roundDown,
  roundUp,
  scale,
  times,
  toFloat,
} from "../../../core/numbers/fraction.js";
import { type Curve, readCurve } from "../curve.js";

/** Returned where floats cannot prove the answer. */
export const UNSURE = -1;

/** A fraction whose terms are also at hand as floats. */
export interface Rate {
  readonly exact: Fraction;
  readonly n: number;
  readonly d: number;
}

export function rateOf(fraction: Fraction): Rate {
  const exact = reduced(fraction);
  return { exact, n: Number(exact.n), d: Number(exact.d) };
}

/** `count × rate`, rounded exactly. */
export function applyRate(rate: Rate, count: number, roundsUp: boolean): number {
  const product = count * rate.n;
  if (product + rate.d <= Number.MAX_SAFE_INTEGER)
    return Math.floor((roundsUp ? product + rate.d - 1 : product) / rate.d);
  return Number((roundsUp ? roundUp : roundDown)(scale(rate.exact, count)));
}

/** A curve in floats, followed by `offset + factor × share`, which gives the part of a count that is taken. */
export interface Gauge {
  readonly base: number;
  readonly slope: number;
  readonly inverse: number;
  readonly min: number;
  readonly max: number;
  readonly offset: number;
  readonly factor: number;
  /** The exact part at each bound. Most battles end at one, and there a product is often a whole number. */
  readonly atMin: Rate;
  readonly atMax: Rate;
  /** The exact part, where the ratio changes nothing. */
  readonly constant: Rate | undefined;
}

export function gaugeOf(curve: Curve, part: (share: Fraction) => Fraction, offset: Fraction, factor: Fraction): Gauge {
  const isConstant =
    (curve.slope.n === 0n && curve.inverse.n === 0n) || curve.min.n * curve.max.d === curve.max.n * curve.min.d;
  return {
    base: toFloat(curve.base),
    slope: toFloat(curve.slope),
    inverse: toFloat(curve.inverse),
    min: toFloat(curve.min),
    max: toFloat(curve.max),
    offset: toFloat(offset),
    factor: toFloat(factor),
    atMin: rateOf(part(curve.min)),
    atMax: rateOf(part(curve.max)),
    constant: isConstant ? rateOf(part(readCurve(curve, ONE).share)) : undefined,
  };
}

/** For a share that is multiplied by `factor` and then held to 100%. */
export function scaledGauge(curve: Curve, factor: Fraction): Gauge {
  return gaugeOf(curve, (share) => least(times(share, factor), ONE), { n: 0n, d: 1n }, factor);
}

/**
 * The rounded part of `count` at the effective ratio `r`, or `UNSURE`. `r` is within the relative error `doubt`,
 * which also has room for the few operations here. The answer stands if both ends of the error bar round alike.
 */
export function readGauge(gauge: Gauge, r: number, doubt: number, count: number, roundsUp: boolean): number {
  if (gauge.constant) return applyRate(gauge.constant, count, roundsUp);
  const { base, slope, inverse, min, max, offset, factor } = gauge;
  const share = base + slope * (r - 1) + inverse / r;
  const error = doubt * (Math.abs(base) + Math.abs(slope) * (r + 1) + Math.abs(inverse) / r + max);
  if (share + error < min) return applyRate(gauge.atMin, count, roundsUp);
  if (share - error > max) return applyRate(gauge.atMax, count, roundsUp);

  const part = count * (offset + factor * share);
  const margin = count * (3 * factor * error + doubt * Math.abs(offset));
  const low = roundsUp ? Math.ceil(part - margin) : Math.floor(part - margin);
  const high = roundsUp ? Math.ceil(part + margin) : Math.floor(part + margin);
  if (low >= count) return count;
  return low === high ? Math.max(0, low) : UNSURE;
}
