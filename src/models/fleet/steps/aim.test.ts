import { expect, test } from "vitest";
import { fired, hulks, shootAt, volleysOf } from "../testing/fights.js";

const counter = (attacker, defender) => volleysOf(shootAt(attacker, defender)).at(0).counter;
const directions = (attacker, defender) =>
  volleysOf(shootAt(attacker, defender))
    .slice(0, 2)
    .map(({ direction }) => direction);

test("vanguard fires on box at 1.3, and box back at 0.7", () => {
  const report = shootAt({ formation: "vanguard" }, { formation: "box" });
  expect(report.rounds[0].volleys.map((volley) => volley.counter)).toEqual([1.3, 0.7]);
  expect(fired(report, 1)).toEqual([163]);
});

test("a side without a formation has no counter either way", () => {
  expect([counter({ formation: "vanguard" }, {}), counter({}, { formation: "box" })]).toEqual([1, 1]);
});

test("arrowhead counters as vanguard, and convoy as box", () => {
  expect(counter({ formation: "arrowhead", role: "scientific" }, { formation: "convoy", role: "economic" })).toBe(1.3);
});

test("the tactical role adds to a counter above 1 only", () => {
  const against = (formation) => counter({ formation: "vanguard", role: "tactical" }, { formation });
  expect(["box", "vanguard", "line"].map(against)).toEqual([1.4, 1, 0.7]);
});

test.each([
  ["frontal", [60, 20, 10, 10]],
  ["flanking", [30, 40, 20, 10]],
  ["rear", [10, 30, 50, 10]],
  ["envelopment", [25, 25, 25, 25]],
])("a %s volley is split by its weights, but evenly by a box", (direction, weights) => {
  const split = (formation) =>
    volleysOf(shootAt({ direction }, { formation, assignments: hulks }))[0].passes[0].hits.map(
      ({ parts }) => parts[0].damage,
    );
  expect(split("vanguard")).toEqual(weights);
  expect(Math.max(...split("box")) - Math.min(...split("box"))).toBeLessThanOrEqual(1);
});

test.each([
  ["line", "frontal", 90],
  ["line", "flanking", 120],
  ["line", "rear", 100],
  ["phalanx", "flanking", 135],
  ["skirmish", "flanking", 80],
])("%s takes %s fire at %d%%", (formation, direction, damage) => {
  expect(fired(shootAt({ direction }, { formation }), 1)).toEqual([damage]);
});

test("a box takes less from siege ships, on top of the direction", () => {
  expect(fired(shootAt({ units: { bomber: 100 }, direction: "flanking" }, { formation: "box" }), 1)).toEqual([6840]);
});

test("the direction is the side's own, else the approach's, else the formation's", () => {
  const from = (approach) => directions({ approach, formation: "swarm" }, { facing: "east" })[0];
  expect(["east", "south", "west", "north"].map(from)).toEqual(["frontal", "flanking", "rear", "flanking"]);
  expect(directions({ direction: "rear", approach: "east" }, { facing: "east" })[0]).toBe("rear");
  expect(directions({ approach: "east", formation: "swarm" }, {})[0]).toBe("envelopment");
});

test("recon meets the first flanking or rear volley as frontal", () => {
  expect(directions({ direction: "rear" }, { role: "recon" })).toEqual(["frontal", "rear"]);
  expect(directions({ direction: "envelopment" }, { role: "recon" })).toEqual(["envelopment", "envelopment"]);
  expect(fired(shootAt({ direction: "flanking" }, { role: "recon", formation: "line" }), 2)).toEqual([90, 120]);
});
