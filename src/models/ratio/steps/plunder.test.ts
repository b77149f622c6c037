import { expect, test } from "vitest";
import { fight } from "../testing/fights.js";

const raid = (ratio, resources) => fight({ infantry: 300 * ratio }, { units: { infantry: 200 }, resources });

test.each([
  [1, 80],
  [2, 120],
  [5, 240],
  [9, 400],
  [50, 400],
  [0.5, 0],
])("at a ratio of %d, 1,000 food gives up %d", (ratio, food) => {
  expect(raid(ratio, { food: 1000, gold: 1e15 }).plunder).toEqual({ food, wood: 0, stone: 0, gold: food * 1e12 });
});

test.each([
  ["both are under", 1, { food: 624, wood: 312, gold: 1e6 }, true],
  ["food is enough", 1, { food: 625 }, false],
  ["wood is enough", 1, { wood: 313 }, false],
  ["a wider win takes enough", 2, { food: 624 }, false],
  ["a defeat is judged at the least share", 0.5, { food: 624 }, true],
  ["a defeat at a rich target", 0.5, { food: 625 }, false],
  ["there is nothing", 1, {}, true],
  ["the resources are not given", 1, undefined, false],
])("a low-value target: %s", (_, ratio, resources, warns) => {
  expect(raid(ratio, resources).warnings).toEqual(warns ? [{ code: "low_value_target" }] : []);
});
