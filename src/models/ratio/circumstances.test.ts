import { describe, expect, test } from "vitest";
import { errorOf } from "../../testing/errors.js";
import { fight, powers, some } from "./testing/fights.js";

/** 3,700 power when it attacks, and 3,000 when it defends. */
const units = { infantry: 100, ranged: 100, cavalry: 100 };
const mirror = (attacker = {}, defender = {}, more = {}) => fight({ units, ...attacker }, { units, ...defender }, more);

test.each([
  [{ terrain: "plains", weather: "clear" }, [3700, 3000]],
  [{ terrain: "hills" }, [3700, 3450]],
  [{ terrain: "forest" }, [3460, 2950]],
  [{ terrain: "river" }, [3145, 3000]],
  [{ weather: "rain" }, [3325, 2875]],
  [{ terrain: "river", weather: "rain" }, [2770, 2875]],
])("%j", (conditions, expected) => {
  expect(powers(mirror({}, {}, conditions))).toEqual(expected);
});

describe("walls", () => {
  test("give 2% a level to all defenders, allies too", () => {
    expect(powers(mirror({}, { walls: 5, allies: [{ units }] }))).toEqual([3700, 6600]);
  });

  test("count twice for the garrison", () => {
    expect(powers(mirror({}, { walls: 5, garrison: { infantry: 40, ranged: 60 } }))[1]).toBe(3300 + 60 + 30);
  });

  test.each([
    [{ walls: 11 }, "defender.walls"],
    [{ walls: 2, garrison: { ranged: 41 } }, "defender.garrison"],
    [{ garrison: { ranged: 1 } }, "defender.garrison"],
    [{ walls: 2, garrison: { magical: 1 } }, "defender.garrison.magical"],
  ])("%j is refused", (defender, path) => {
    expect(errorOf(() => mirror({}, defender)).path).toBe(path);
  });
});

describe("stances and heroes", () => {
  const rout = (attacker) => fight({ units: { infantry: 1000 }, ...attacker }, { infantry: 1e6 }).attacker_losses.total;

  test.each([
    [{ stance: "balanced" }, 3700, 900],
    [{ stance: "aggressive" }, 4070, 1000],
    [{ stance: "defensive" }, 3330, 675],
    [{ heroes: ["commander"] }, 4070, 900],
    [{ heroes: ["healer"] }, 3700, 720],
    [{ stance: "defensive", heroes: ["healer", "commander"] }, 3700, 540],
  ])("%j has %d power and loses %d of 1,000 in a rout", (side, power, lost) => {
    expect([powers(mirror(side))[0], rout(side)]).toEqual([power, lost]);
  });

  test("a disruptor switches off every enemy party's faction, and nothing else", () => {
    const defender = {
      faction: "orcs",
      modifiers: [{ stat: "def", magnitude: 0.1 }],
      allies: [{ faction: "elves", units }],
    };
    expect(powers(mirror({ faction: "orcs", heroes: ["disruptor"] }, defender))).toEqual([3850, 6300]);
  });

  test.each([
    [["healer", "disruptor", "commander"], ["commander"]],
    [["healer", "disruptor"], ["disruptor"]],
    [["healer", "assassin"], ["healer"]],
    [["assassin"], []],
  ])("an assassin against %j takes %j", (heroes, taken) => {
    const { cancelled } = mirror({ heroes: ["assassin"] }, { heroes }).steps;
    expect(cancelled.map(({ name }) => name)).toEqual(taken);
  });

  test("assassins strike at the same moment, and before a disruptor acts", () => {
    const report = mirror(
      { heroes: ["assassin", "disruptor"] },
      { faction: "orcs", heroes: ["assassin", "commander"] },
    );
    expect(powers(report)).toEqual([3700, 3225]);
  });

  test("there is one hero of a kind", () => {
    expect(errorOf(() => mirror({ heroes: ["healer", "Healer"] }))).toMatchObject({
      code: "duplicate_key",
      path: "attacker.heroes[1]",
    });
  });

  test("a ruleset's own hero can weaken the enemy", () => {
    const rules = { extends: "empire", heroes: { witch: { enemy_modifiers: [{ stat: "power", magnitude: "-10%" }] } } };
    expect(powers(mirror({ heroes: ["witch"] }, {}, { rules }))).toEqual([3700, 2700]);
  });
});

describe("allies", () => {
  const attacker = {
    name: "Ada",
    units: { infantry: 100 },
    modifiers: [{ stat: "atk", magnitude: 0.5 }],
    heroes: ["commander"],
    allies: [{ name: "Bo", faction: "orcs", units: { infantry: 300, ranged: 20 } }],
  };
  const report = fight(attacker, { units: { infantry: 200 }, resources: { food: 10_000 } });

  test("each has its own faction and modifiers, and the side's heroes", () => {
    expect(report.parties.attacker).toMatchObject([
      { name: "Ada", power: 1600 },
      { name: "Bo", power: 4080 },
    ]);
  });

  test("losses go by headcount and plunder by power", () => {
    expect(some(report.attacker_losses)).toEqual({ infantry: 25, ranged: 20 });
    expect(report.parties.attacker.map(({ losses }) => some(losses))).toEqual([
      { infantry: 6 },
      { infantry: 19, ranged: 20 },
    ]);
    expect([report.plunder.food, ...report.parties.attacker.map(({ plunder }) => plunder.food)]).toEqual([
      1145, 323, 822,
    ]);
  });
});
