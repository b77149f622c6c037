import { expect, test } from "vitest";
import { errorOf } from "../../../testing/errors.js";
import { at, eventsOf, fired, landed, shootAt, volleysOf } from "../testing/fights.js";

const use = (ability, ...rounds) => rounds.map((round) => ({ round, ability }));
const spread = (unit) => ["front", "flank", "back", "support"].map((position) => at(position, unit, 25));
const each = (report, round = 1) => volleysOf(report)[round - 1].shots.map((shot) => shot.each);

test("focus fire lasts a round, is stronger in front, and is scaled by ability power", () => {
  const report = shootAt({ formation: "vanguard", assignments: spread("fighter"), orders: use("focus_fire", 1) });
  expect(each(report)).toEqual([52.08, 36.4, 36.4, 38.92]);
  expect(each(report, 2)).toEqual([35, 28, 28, 28]);
  expect(eventsOf(report, "ability").map(({ cooldown }) => cooldown)).toEqual([2, 4, 4, 4]);
});

test("each group keeps its own cooldown", () => {
  const orders = [
    { round: 1, ability: "focus_fire", position: "flank" },
    { round: 2, ability: "focus_fire", position: "back" },
  ];
  const report = shootAt({ formation: "box", assignments: spread("fighter"), orders });
  expect([each(report), each(report, 2)]).toEqual([
    [28, 36.4, 28, 28],
    [28, 28, 36.4, 28],
  ]);
});

test("an ability is ready again once its cooldown has run, and a script that is too eager is refused", () => {
  const burst = (...rounds) => shootAt({ units: { corvette: 1 }, orders: use("antimatter_burst", ...rounds) });
  expect(fired(burst(1, 7), 8)).toEqual([96, 32, 32, 32, 32, 32, 96, 32]);
  expect(errorOf(() => burst(1, 6))).toMatchObject({ code: "illegal_order", path: "attacker.orders[1].ability" });
});

test("a scripted order that the battle makes impossible lapses", () => {
  const orders = [...use("focus_fire", 1, 3), ...use("alpha_strike", 2)];
  const report = shootAt({ formation: "box", assignments: spread("fighter"), orders });
  expect(eventsOf(report, "order_lapsed")).toMatchObject([
    { round: 2, order: 2, reason: "no_ships" },
    { round: 3, order: 1, reason: "cooldown" },
  ]);
});

test("shield overcharge adds points for two rounds", () => {
  const report = shootAt({}, { units: { cruiser: 5 }, orders: use("shield_overcharge", 1) });
  expect(landed(report, 3)).toEqual([53, 53, 69]);
});

test("a cloaked group neither fires nor is hit while another lives", () => {
  const report = shootAt({}, { units: { drone: 1, hulk: 1 }, orders: use("cloak_while_anchored", 1) });
  const [attack, reply] = report.rounds[0].volleys;
  expect([attack.passes[0].hits, reply.shots].map((list) => list.map(({ unit }) => unit))).toEqual([
    ["hulk"],
    ["hulk"],
  ]);
  expect(fired(report, 2, "defender")).toEqual([0, 8]);
});

test("a cloak saves nobody once the others are dead", () => {
  const assignments = [at("front", "drone", 5), at("front", "hulk", 1, 10)];
  const [attack, reply] = shootAt({}, { assignments, orders: use("cloak_while_anchored", 1) }).rounds[0].volleys;
  expect(attack.passes.map(({ hits }) => hits[0].unit)).toEqual(["hulk", "drone"]);
  expect(reply.shots).toMatchObject([{ unit: "drone", damage: 40 }]);
});

test("a change of formation does not reset a cooldown", () => {
  const orders = [
    { round: 1, ability: "antimatter_burst", position: "front" },
    { round: 2, formation: "swarm" },
    { round: 3, ability: "antimatter_burst", position: "flank" },
  ];
  expect(eventsOf(shootAt({ units: { corvette: 1 }, orders }), "order_lapsed")).toMatchObject([
    { round: 3, reason: "cooldown" },
  ]);
});
