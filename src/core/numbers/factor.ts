import { type Fraction, reduced, roundHalfUp, roundUp, scale, toFloat } from "./fraction.js";

/** A fraction that is not negative, made ready for multiplying many whole numbers by. */
export interface Factor extends Fraction {
  /** `n` and `d` as floats, which are exact below 2^53. */
  readonly top: number;
  readonly bottom: number;
  /** For display. */
  readonly float: number;
}

/** Reducing takes time by the square of the digits, and past this could not bring them within a float. */
const WORTH_REDUCING = 1n << 256n;

export function factor(fraction: Fraction): Factor {
  const { n, d } = fraction.d < WORTH_REDUCING ? reduced(fraction) : fraction;
  return { n, d, top: Number(n), bottom: Number(d), float: toFloat(fraction) };
}

/** `top / bottom` rounded half up, or -1 where floats could not prove it. Both are products of whole numbers. */
export function halfUpOnFloats(top: number, bottom: number): number {
  const doubled = 2 * top + bottom;
  // Rounding never brings a product from past 2^53 to below it, and a NaN fails the test too.
  return doubled + bottom <= Number.MAX_SAFE_INTEGER ? Math.floor(doubled / (2 * bottom)) : -1;
}

/** `count × by`, rounded half up. The caller knows that the result is below 2^53. */
export function timesHalfUp(count: number, by: Factor): number {
  const rounded = halfUpOnFloats(count * by.top, by.bottom);
  return rounded >= 0 ? rounded : Number(roundHalfUp(scale(by, count)));
}

/** `count × by`, rounded up. The caller knows that the result is below 2^53. */
export function timesUp(count: number, by: Factor): number {
  const top = count * by.top;
  return top + by.bottom <= Number.MAX_SAFE_INTEGER ? Math.ceil(top / by.bottom) : Number(roundUp(scale(by, count)));
}
