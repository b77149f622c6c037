import { expect, test } from "vitest";
import { errorOf } from "../../../testing/errors.js";
import { at, bonus, eventsOf, shootAt } from "../testing/fights.js";

const changes = (defender, attacker = {}) => eventsOf(shootAt(attacker, defender), "formation_changed");
const seconds = (defender, attacker = {}) => eventsOf(shootAt(attacker, defender), "formation_ordered")[0].seconds;
const toBox = (more = {}) => [{ round: 2, formation: "box", ...more }];

test("the old formation stands until the change has had its time", () => {
  const roundFor = (seconds_before) => changes({ orders: toBox({ seconds_before }) })[0].round;
  expect([undefined, 150, 149].map(roundFor)).toEqual([2, 2, 3]);
});

test("roles change the time", () => {
  expect([undefined, "tactical", "economic"].map((role) => seconds({ role, orders: toBox() }))).toEqual([
    150, 105, 225,
  ]);
});

test("the scientific role copies the enemy's formation in half the time", () => {
  const copy = (round, formation) => seconds({ role: "scientific", orders: toBox({ round }) }, { formation });
  expect([copy(2, "box"), copy(2, "line"), copy(1, "box")]).toEqual([75, 150, 75]);
});

test("each whole 10% of HP that is missing adds 10%", () => {
  const wounded = (hp) => seconds({ assignments: [at("front", "hulk", 1, hp)], orders: toBox({ round: 1 }) });
  expect([90_001, 90_000, 65_000].map(wounded)).toEqual([150, 165, 195]);
});

test("ships that are destroyed are no part of the fleet, so their HP is not missing", () => {
  // The gun kills one of the two drones, and leaves the other with 90 of its 100 HP.
  const attacker = { modifiers: [bonus("damage", 0.43)] };
  expect(seconds({ units: { drone: 2 }, orders: toBox() }, attacker)).toBe(165);
});

test("a new order replaces a change under way, but not one that is done", () => {
  const taken = (seconds_before) =>
    changes({ orders: [{ round: 2, formation: "line", seconds_before: 500 }, ...toBox({ seconds_before })] });
  expect(taken(600).map(({ formation }) => formation)).toEqual(["line"]);
  expect(taken(650).map(({ formation }) => formation)).toEqual(["box", "line"]);
});

test("ships keep their share of HP", () => {
  const [{ fleet }] = changes({
    assignments: [at("front", "cruiser", 1, 200), at("front", "cruiser", 2)],
    orders: [{ round: 1, formation: "phalanx" }],
  });
  expect(fleet.groups).toMatchObject([
    {
      full_hp: 460,
      buckets: [
        { count: 1, hp: 230 },
        { count: 2, hp: 460 },
      ],
    },
  ]);
});

test("an order can send a wounded bucket to a position", () => {
  const orders = [
    { round: 1, formation: "line", assignments: [at("front", "cruiser", 2, 200), at("back", "cruiser", 2)] },
  ];
  const [{ fleet }] = changes({ assignments: [at("front", "cruiser", 2, 200), at("front", "cruiser", 2)], orders });
  expect(fleet.groups.map(({ buckets }) => buckets)).toEqual([[{ count: 2, hp: 200 }], [{ count: 2, hp: 400 }]]);
});

test("after losses, a script's assignments are proportions", () => {
  const orders = [{ round: 2, formation: "line", assignments: [at("front", "hulk", 3), at("back", "hulk", 3)] }];
  const [{ fleet }] = changes({ assignments: [at("front", "hulk", 2, 50), at("front", "hulk", 4)], orders });
  expect(fleet.groups.map(({ count }) => count)).toEqual([2, 2]);
});

test("assignments that leave ships out lapse", () => {
  const report = shootAt({}, { orders: toBox({ assignments: [at("front", "gun", 1)] }) });
  expect(eventsOf(report, "order_lapsed")).toMatchObject([{ reason: "no_room" }]);
});

test.each([
  [{ formation: "convoy" }, "illegal_order", ".formation"],
  [{ formation: "box", assignments: [at("front", "hulk", 5)] }, "illegal_order", ".assignments"],
  [{ ability: "focus_fire", unit: "drone" }, "illegal_order", ".unit"],
  [{ formation: "box", retreat: true }, "invalid_value", ""],
  [{}, "invalid_value", ""],
  [{ retreat: true, seconds_before: 5 }, "invalid_value", ".seconds_before"],
  [{ formation: "box", position: "front" }, "invalid_value", ".position"],
  [{ template: "nope" }, "unknown_name", ".template"],
])("the scripted order %j is refused", (order, code, key) => {
  expect(errorOf(() => shootAt({ orders: [{ round: 1, ...order }] }))).toMatchObject({
    code,
    path: `attacker.orders[0]${key}`,
  });
});
