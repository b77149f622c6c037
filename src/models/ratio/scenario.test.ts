import { expect, test } from "vitest";
import { odds, prepare, resolve } from "../../index.js";
import { errorOf } from "../../testing/errors.js";
import { fight } from "./testing/fights.js";

const units = { infantry: 10 };
const many = (count, item) => Array.from({ length: count }, () => item);
const boost = { stat: "atk", magnitude: 0 };

test("an unknown name is answered with the nearest", () => {
  expect(errorOf(() => fight({ infantery: 1 }, units))).toEqual({
    code: "unknown_name",
    message: 'attacker.units.infantery: no such unit in empire; did you mean "infantry"?',
    path: "attacker.units.infantery",
    suggestion: "infantry",
  });
});

test.each([
  [{ units: { infantry: -1 } }, "invalid_value", "attacker.units.infantry"],
  [{ units: { infantry: 1.5 } }, "invalid_value", "attacker.units.infantry"],
  [{ units: { infantry: Number.NaN } }, "invalid_value", "attacker.units.infantry"],
  [{ units: { infantry: null } }, "invalid_value", "attacker.units.infantry"],
  [{ units: { infantry: 1e12 + 1 } }, "limit_exceeded", "attacker.units.infantry"],
  [{ units: { infantry: 1e12 }, allies: [{ units }] }, "limit_exceeded", "attacker.units.infantry"],
  [{ units: { infantry: 0 } }, "no_combat", "attacker.units"],
  [{ units: { infantry: 1, Infantry: 2 } }, "duplicate_key", "attacker.units.Infantry"],
  [{ units, Units: units }, "duplicate_key", "attacker.Units"],
  [{ units: { total: 1 } }, "unknown_name", "attacker.units.total"],
  [{ units: { constructor: 1 } }, "unknown_name", "attacker.units.constructor"],
  [JSON.parse('{"units": {"__proto__": 1}}'), "unknown_name", "attacker.units.__proto__"],
  [JSON.parse('{"units": {"infantry": 1}, "__proto__": {}}'), "unknown_key", "attacker.__proto__"],
  [{ units: new Map([["infantry", 1]]) }, "invalid_value", "attacker.units"],
  [{ units: [1] }, "invalid_value", "attacker.units"],
  [{ units, faction: "toString" }, "unknown_name", "attacker.faction"],
  [{ units, walls: 1 }, "unknown_key", "attacker.walls"],
  [{ units, name: "\x1b[2J" }, "invalid_value", "attacker.name"],
  [{ units, modifiers: [{ stat: "atk" }] }, "missing_field", "attacker.modifiers[0].magnitude"],
  [{ units, modifiers: [{ stat: "atk", magnitud: 1 }] }, "unknown_key", "attacker.modifiers[0].magnitud"],
  [{ units, modifiers: [{ ...boost, magnitude: 2e9 }] }, "limit_exceeded", "attacker.modifiers[0].magnitude"],
  [{ units, modifiers: many(1001, boost) }, "limit_exceeded", "attacker.modifiers"],
  [{ units, modifiers: many(1000, boost), allies: [{ units, modifiers: [boost] }] }, "limit_exceeded", "attacker"],
  [{ units, allies: many(100, { units }) }, "limit_exceeded", "attacker.allies"],
])("bad attacker %#", (attacker, code, path) => {
  expect(errorOf(() => fight(attacker, units))).toMatchObject({ code, path });
});

test("what is just within the limits is fought", () => {
  const attacker = { units: { infantry: 1e12 - 990 }, modifiers: many(1000, boost), allies: many(99, { units }) };
  expect(fight(attacker, { units, resources: { gold: 1e15 } }).plunder.gold).toBe(4e14);
  expect(errorOf(() => fight(units, { units, resources: { gold: 1e15 + 1 } })).code).toBe("limit_exceeded");
});

test("a thousand huge multipliers neither overflow nor stall", () => {
  const modifiers = many(1000, { stat: "atk", magnitude: "999999999.123456789012345678", stacking: "multiplicative" });
  const report = fight({ units, modifiers }, units, { rules: { extends: "empire", modifier_clamp: null } });
  expect(JSON.parse(JSON.stringify(report))).toEqual(report);
  expect(report.defender_losses.total).toBe(4);
});

test.each([
  [undefined, "invalid_value", ""],
  [[], "invalid_value", ""],
  [{ attacker: { units } }, "missing_field", "rules"],
  [{ rules: "empyre" }, "unknown_name", "rules"],
  [{ rules: "./rules.yaml" }, "unknown_name", "rules"],
  [{ rules: "empire", attacker: { units } }, "missing_field", "defender"],
  [{ rules: "empire", attacker: { units }, defender: {} }, "missing_field", "defender.units"],
])("bad scenario %j", (scenario, code, path) => {
  expect(errorOf(() => resolve(scenario))).toMatchObject({ code, path });
});

test("names as people write them, counts in quotes and nulls give the clean report", () => {
  const clean = fight({ faction: "orcs", units: { infantry: 100 } }, { tower_floor: 3 }, { terrain: "hills" });
  const messy = {
    Rules: " Empire",
    TERRAIN: "Hills",
    weather: null,
    Attacker: { Faction: "ORCS", units: { " Infantry": "100", ranged: 0 } },
    defender: { "Tower Floor": "3" },
  };
  expect(JSON.stringify(resolve(messy))).toBe(JSON.stringify(clean));
});

test("a field or a count that is undefined is absent", () => {
  expect(fight({ faction: undefined, units: { ...units, ranged: undefined } }, units)).toStrictEqual(
    fight(units, units),
  );
});

test("input is read the same after its schema has been compiled", () => {
  const rules = { extends: "empire", name: "fresh" };
  const probe = () => [
    fight({ Infantry: "5" }, { npc: "Bandit Camp" }, { rules }),
    errorOf(() => fight({ units, stanse: 1 }, units, { rules })),
  ];
  const first = JSON.stringify(probe());
  for (let i = 0; i < 250; i++) fight(units, units, { rules });
  expect(JSON.stringify(probe())).toBe(first);
});

test("meta is carried along untouched, within the limits", () => {
  const meta = { "Battle ID": 7, tags: [null, "a"] };
  expect(fight(units, units, { meta }).scenario.meta).toEqual(meta);
  const loop = {};
  loop.self = loop;
  const deep = many(33, 0).reduce((inner) => [inner], 1);
  const bomb = many(30, 0).reduce((inner) => [inner, inner], 1);
  const codes = [loop, deep, bomb, "x".repeat(2 ** 22), new Date(0)].map(
    (bad) => errorOf(() => fight(units, units, { meta: bad })).code,
  );
  expect(codes).toEqual(["cycle", "limit_exceeded", "limit_exceeded", "limit_exceeded", "invalid_value"]);
});

test("a report's scenario names its ruleset's version, and fights again", () => {
  const report = fight(units, { ranged: 5 });
  expect(report.scenario.rules).toBe("empire@1");
  expect(resolve(report.scenario)).toEqual(report);
});

test("changing a report changes no later one", () => {
  const battle = () =>
    fight({ faction: "orcs", stance: "defensive", heroes: ["assassin"], units }, { units, heroes: ["healer"] });
  const [before, report] = [JSON.stringify(battle()), battle()];
  report.steps.power.attacker.modifiers[0].magnitude = 9;
  report.steps.losses.attacker.multipliers[0].from = "x";
  report.steps.cancelled[0].name = "x";
  expect(JSON.stringify(battle())).toBe(before);
});

test("the odds are 0 and 1", () => {
  expect(odds({ rules: "empire", attacker: { units }, defender: { units } })).toMatchObject({
    method: "exact",
    victory: 0,
    draw: 0,
    defeat: 1,
  });
});

test("a prepared battle checks each army, and only peek reuses its tally", () => {
  const battle = prepare({
    rules: "empire",
    attacker: { units },
    defender: { units: { ranged: 30 }, walls: 1, garrison: { ranged: 20 } },
  });
  expect(errorOf(() => battle.fight([1, 2, -3, 4, 5])).path).toBe("attacker.units.cavalry");
  expect(errorOf(() => battle.fight(undefined, [1])).path).toBe("defender.units");
  expect(errorOf(() => battle.fight({})).code).toBe("no_combat");
  const kept = battle.fight(Int32Array.of(1000, 0, 0, 0, 0), { ranged: 5 });
  expect(battle.peek()).toBe(battle.peek({ ranged: 1 }));
  expect(kept).toMatchObject({ combat_ratio: expect.closeTo(15_000 / 26, 9), attacker_losses: [20, 0, 0, 0, 0] });
});
