import fc from "fast-check";
import { expect, test } from "vitest";
import { sum, sumBig } from "../lists.js";
import { split, splitInto } from "./split.js";

test.each([
  [10n, [150n, 67n], [7n, 3n]],
  [5n, [1n, 1n], [3n, 2n]],
  [2n, [1n, 1n, 1n], [1n, 1n, 0n]],
  [1n, [0n, 1n, 1n], [0n, 1n, 0n]],
  [0n, [4n, 5n], [0n, 0n]],
])("%s by %s", (total, weights, parts) => {
  expect(split(total, weights)).toEqual(parts);
});

const whole = fc.oneof(fc.nat(9), fc.nat(1e4), fc.integer({ min: 0, max: 1e14 }));
const weights = fc.array(whole, { minLength: 1, maxLength: 20 }).filter((list) => sum(list) > 0);

test("the parts add up, and each is within one of its share", () => {
  fc.assert(
    fc.property(whole, weights, (total, list) => {
      const big = list.map(BigInt);
      const parts = split(BigInt(total), big);
      expect(sumBig(parts)).toBe(BigInt(total));
      for (const [i, part] of parts.entries())
        expect([0n, 1n]).toContain(part - (BigInt(total) * big[i]) / sumBig(big));
    }),
  );
});

test("the split on floats equals the exact one", () => {
  fc.assert(
    fc.property(whole, weights, (total, list) => {
      const parts = list.map(() => -1);
      splitInto(parts, total, list, sum(list));
      expect(parts).toEqual(split(BigInt(total), list.map(BigInt)).map(Number));
    }),
  );
});
