import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { loadRules, resolve } from "../index.js";
import { reordered } from "../testing/documents.js";
import { errorOf } from "../testing/errors.js";

const tiny = {
  model: "ratio",
  units: { pike: { atk: 1, def: 1.5 }, bow: { atk: 2, def: 1 } },
  losses: { winner: { base: "10%" }, losing_attacker: { base: 0.5 }, losing_defender: { base: "1/3" } },
};
const hashOf = (changes) => loadRules({ extends: tiny, ...changes }).hash;
const duel = (rules, attackers, defenders) =>
  resolve({ rules, attacker: { units: attackers }, defender: { units: defenders } });

describe("the hash", () => {
  test("is SHA-256 of the canonical form", () => {
    const canonical =
      '{"losses":{"losing_attacker":{"base":"1/2"},"losing_defender":{"base":"1/3"},"winner":{"base":"1/10"}},"model":"ratio",' +
      '"unit_order":["pike","bow"],"units":{"bow":{"atk":"2/1","def":"1/1"},"pike":{"atk":"1/1","def":"3/2"}}}';
    expect(loadRules(tiny).hash).toBe(createHash("sha256").update(canonical).digest("hex"));
  });

  test("ignores labels, meta, spellings and defaults", () => {
    const same = [
      { name: "x", description: "y", meta: { a: 1 }, units: { pike: { meta: { icon: "p" } } } },
      { Units: { PIKE: { def: "150%" } }, losses: { winner: { base: "2/20" } } },
      { advantage: "overall", plunder: { protected: 0 }, matchups: {} },
    ];
    expect(same.map(hashOf)).toEqual(same.map(() => loadRules(tiny).hash));
  });

  test("follows every number, the order of units, and a unit called meta", () => {
    const changes = [
      {},
      { units: { pike: { def: "1.500000000000000001" } } },
      { unit_order: ["bow", "pike"] },
      { ties: "defender" },
    ];
    const metas = [1, 2].map((atk) => ({ units: { meta: { atk, def: 1 } } }));
    expect(new Set([...changes, ...metas].map(hashOf)).size).toBe(6);
  });

  test("survives a store that reorders keys", () => {
    const empire = loadRules("empire");
    expect(loadRules(reordered(empire))).toEqual(empire);
  });
});

describe("extends", () => {
  test("merges mappings, replaces lists, and adds units after the inherited ones", () => {
    const rules = loadRules({
      extends: "empire",
      units: { golem: { atk: 30, def: 30 }, infantry: { atk: 11 } },
      factions: { orcs: { modifiers: [] } },
    });
    expect(rules).toMatchObject({
      name: "custom",
      units: { infantry: { atk: 11, def: 15 } },
      factions: { orcs: { modifiers: [] } },
    });
    expect(rules.unit_order).toEqual([...loadRules("empire").unit_order, "golem"]);
  });

  test("null removes an entry, and a removed unit takes its matchups and modifiers along", () => {
    const rules = loadRules({
      extends: "empire",
      units: { magical: null, artillery: null },
      npcs: { rebel_fort: null },
      tower: null,
    });
    expect([rules.unit_order, rules.matchups.infantry, rules.factions.dwarves.modifiers]).toEqual([
      ["infantry", "ranged", "cavalry"],
      { ranged: 1.5 },
      [],
    ]);
    expect(loadRules({ extends: "empire-pvp", losses: { winner_cap: null } }).hash).toBe(loadRules("empire").hash);
  });

  test("a chain has at most 16 links, and no cycle", () => {
    const chain = (links) => Array.from({ length: links }).reduce((base) => ({ extends: base }), "empire");
    expect(loadRules(chain(16)).hash).toBe(loadRules("empire").hash);
    expect(errorOf(() => loadRules(chain(17))).code).toBe("limit_exceeded");
    const loop = { model: "ratio" };
    loop.extends = loop;
    expect(errorOf(() => loadRules(loop)).code).toBe("cycle");
  });
});

test("a class stands for its units, and a unit's own cell comes first", () => {
  const rules = {
    extends: tiny,
    units: { pike: { class: "foot" }, halberd: { class: "foot", atk: 1, def: 1 }, bow: { class: "shot" } },
    matchups: { foot: { shot: 2 }, halberd: { shot: 3 }, shot: { foot: 0.5, pike: 0.25 } },
  };
  const pairs = [
    ["pike", "bow"],
    ["halberd", "bow"],
    ["bow", "halberd"],
    ["bow", "pike"],
    ["pike", "halberd"],
  ];
  expect(pairs.map(([a, d]) => duel(rules, { [a]: 1 }, { [d]: 1 }).steps.ratio.advantage)).toEqual([
    2, 3, 0.5, 0.25, 1,
  ]);
  const attacker = { units: { pike: 1, halberd: 1, bow: 1 }, modifiers: [{ stat: "atk", unit: "foot", magnitude: 1 }] };
  expect(resolve({ rules, attacker, defender: { units: {} } }).steps.power.attacker.power).toBe(6);
});

test("a loaded ruleset is frozen, and loads as itself", () => {
  const empire = loadRules("empire@1");
  expect([loadRules("Empire"), loadRules(empire)].every((same) => same === empire)).toBe(true);
  expect(() => Object.assign(empire.units.infantry, { atk: 99 })).toThrow(TypeError);
});

test("a ruleset changed between calls is read afresh", () => {
  const rules = structuredClone(tiny);
  expect(duel(rules, { pike: 1 }, { pike: 1 }).result).toBe("defeat");
  rules.units.pike.atk = 9;
  expect(duel(rules, { pike: 1 }, { pike: 1 }).result).toBe("victory");
});

const unitTable = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`u${i}`, { atk: 1 + i, def: 1 }]));

test("256 types of 10^12 each are fought exactly", () => {
  const army = Object.fromEntries(Object.keys(unitTable(256)).map((unit) => [unit, 1e12]));
  const { attacker_losses, defender_losses } = duel({ ...tiny, units: unitTable(256) }, army, army);
  expect([attacker_losses.total, defender_losses.total]).toEqual([256e11, 85_333_333_333_334]);
});

test.each([
  [{ units: { infantry: { atk: -1 } } }, "invalid_value", "units.infantry.atk"],
  [{ units: { infantry: { atack: 1 } } }, "unknown_key", "units.infantry.atack"],
  [{ units: { golem: { atk: 1 } } }, "missing_field", "units.golem.def"],
  [{ units: { magicl: null } }, "unknown_name", "units.magicl"],
  [{ units: { infantry: null } }, "unknown_name", "npcs.monster_lair.composition.infantry"],
  [{ units: { total: { atk: 1, def: 1 } } }, "invalid_value", "units.total"],
  [{ units: { constructor: { atk: 1, def: 1 } } }, "invalid_value", "units.constructor"],
  [JSON.parse('{"factions": {"__proto__": {}}}'), "invalid_value", "factions.__proto__"],
  [{ units: { "War Dog": {}, "war-dog": {} } }, "duplicate_key", "units.war-dog"],
  [{ units: { infantry: { class: "ranged" } } }, "invalid_value", "units.infantry.class"],
  [{ units: { infantry: { cost: { mana: 1 } } } }, "unknown_name", "units.infantry.cost.mana"],
  [{ units: unitTable(252) }, "limit_exceeded", "units"],
  [{ units: "units.csv" }, "invalid_value", "units"],
  [{ unit_order: ["infantry"] }, "invalid_value", "unit_order"],
  [{ matchups: { infantry: { rangd: 2 } } }, "unknown_name", "matchups.infantry.rangd"],
  [{ losses: { winner: { min: "50%" } } }, "invalid_value", "losses.winner.max"],
  [{ losses: { winner: { max: 15 } } }, "invalid_value", "losses.winner.max"],
  [{ defaults: { terrain: "moon" } }, "unknown_name", "defaults.terrain"],
  [{ heroes: { commander: null } }, "unknown_name", "heroes.assassin.removes_enemy_hero[0]"],
  [{ model: "chess" }, "unknown_name", "model"],
  [{ extends: "empire@9" }, "unknown_name", "extends"],
  [{ meta: "x".repeat(2 ** 22) }, "limit_exceeded", ""],
])("bad ruleset %#", (changes, code, path) => {
  expect(errorOf(() => loadRules({ extends: "empire", ...changes }))).toMatchObject({ code, path });
});
