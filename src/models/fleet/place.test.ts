import { describe, expect, test } from "vitest";
import { loadRules, place, resolve } from "../../index.js";
import { errorOf } from "../../testing/errors.js";
import { at, shootAt } from "./testing/fights.js";

const galaxy = (side, moves?) => place({ rules: "galaxy", ...side }, moves);

describe("automatic placement", () => {
  test("fills the preferred positions first, and then each position in order", () => {
    const { assignments, positions } = galaxy({ formation: "box", units: { drone: 6, fighter: 1, frigate: 4 } });
    expect(assignments).toEqual([
      at("front", "drone", 1),
      at("front", "fighter", 1),
      at("front", "frigate", 3),
      at("flank", "frigate", 1),
      at("support", "drone", 5),
    ]);
    expect(positions[1]).toEqual({ position: "flank", layer: 1, room: 5, count: 1 });
  });

  test("puts everything in front without a formation", () => {
    expect(galaxy({ units: { bomber: 2 } }).assignments).toEqual([at("front", "bomber", 2)]);
  });

  test("gives assignments that fight as the units do", () => {
    const side = { formation: "skirmish", units: { fighter: 40, carrier: 9, destroyer: 7 } };
    const rounds = (attacker) => resolve({ rules: "galaxy", attacker, defender: side }).rounds;
    expect(rounds({ formation: "skirmish", assignments: galaxy(side).assignments })).toEqual(rounds(side));
  });

  test("reports speed, range and visibility for the map", () => {
    const { speed, groups } = galaxy({ formation: "echelon", units: { ballista: 1, scout: 1 } });
    expect(speed).toBeCloseTo(2.85);
    expect(groups[1].stats).toMatchObject({ range: 990, visibility: 900 });
  });

  test("a role raises favourable position bonuses only", () => {
    const front = (role, formation) => galaxy({ role, formation, units: { fighter: 1 } }).groups[0];
    expect(front("tactical", "skirmish")).toMatchObject({ full_hp: 180, stats: { damage: 31.08 } });
    expect(front("economic", "phalanx")).toMatchObject({
      full_hp: 238,
      stats: { damage: 32.2, shields: { laser: 3.9375 } },
    });
  });
});

describe("moves", () => {
  const fleet = {
    formation: "phalanx",
    assignments: [at("front", "cruiser", 6), at("front", "cruiser", 2, 230), at("flank", "scout", 2)],
  };

  test("split a bucket, move one, and assign all of a type", () => {
    const { assignments } = galaxy(fleet, [
      { unit: "cruiser", from: "front", to: "back", count: 1 },
      { unit: "cruiser", from: "front", to: "support", hp: 230 },
      { unit: "scout", to: "front" },
    ]);
    expect(assignments).toEqual([
      at("front", "scout", 2),
      at("front", "cruiser", 5),
      at("back", "cruiser", 1),
      at("support", "cruiser", 2, 200),
    ]);
  });

  test.each([
    [{ unit: "scout", to: "front" }, "moves: front has room for 8 of 10 ships in phalanx, not 10"],
    [{ unit: "scout", from: "flank", to: "back", count: 3 }, "moves[0]: the fleet has only 2 scout in flank"],
    [{ unit: "cruiser", to: "back", hp: 7 }, "moves[0]: the fleet has no cruiser with 7 HP outside back"],
  ])("%j is refused", (move, message) => {
    expect(errorOf(() => galaxy(fleet, [move])).message).toBe(message);
  });
});

describe("templates", () => {
  const templates = [
    { name: "secret", formation: "arrowhead" },
    { name: "punch", formation: "vanguard", against: "box" },
    { name: "wall", formation: "phalanx", min_ships: { hulk: 2 }, positions: { hulk: "back" } },
    { name: "hide", formation: "box", role: "recon" },
  ];
  const auto = (more = {}) => ({ formation: "auto", templates, ...more });
  const chosen = (attacker, defender) =>
    Object.values(shootAt(attacker, defender).fleets).map(({ formation }) => formation);

  test("auto takes the first that fits and is allowed, else line", () => {
    expect(chosen(auto(), auto({ units: { hulk: 2 } }))).toEqual(["line", "phalanx"]);
    expect(chosen({ formation: "box" }, auto())).toEqual(["box", "vanguard"]);
    expect(galaxy(auto({ units: { drone: 1 }, against: "box", templates: templates.slice(0, 2) })).template).toBe(
      "punch",
    );
  });

  test("where both sides ask, the defender chooses first", () => {
    expect(chosen(auto(), auto({ role: "recon" }))).toEqual(["vanguard", "box"]);
    expect(chosen(auto({ role: "recon" }), auto())).toEqual(["box", "line"]);
  });

  test("a ruleset's template can be named, and its positions stand in for the preferred ones", () => {
    const rules = loadRules({
      extends: "galaxy",
      templates: [{ name: "rear_guard", formation: "line", positions: { fighter: "back" } }],
    });
    expect(place({ rules, template: "Rear Guard", units: { fighter: 4 } }).assignments).toEqual([
      at("front", "fighter", 2),
      at("back", "fighter", 2),
    ]);
  });
});

test("a formation may need research", () => {
  const rules = loadRules({ extends: "galaxy", formations: { swarm: { research: "hive_mind" } } });
  const swarm = (research) => place({ rules, formation: "swarm", units: { drone: 1 }, research });
  expect(swarm(["lasers", "Hive Mind"]).formation).toBe("swarm");
  expect(errorOf(() => swarm(["lasers"])).message).toBe('formation: swarm needs the research "hive_mind"');
});

test.each([
  [{ formation: "box", assignments: [at("front", "gun", 3)] }, "attacker.assignments"],
  [{ assignments: [at("back", "gun", 1)] }, "attacker.assignments"],
  [{ assignments: [at("front", "drone", 1, 101)] }, "attacker.assignments[0].hp"],
  [{ assignments: [at("front", "drone", 1e9), at("front", "drone", 1)] }, "attacker.assignments"],
  [{ assignments: [], units: { gun: 1 } }, "attacker.assignments"],
  [{ units: undefined }, "attacker.units"],
  [{ units: { gun: 1e9 + 1 } }, "attacker.units.gun"],
  [{ formation: "arrowhead" }, "attacker.formation"],
  [{ gems: { gun: ["ruby", "ruby", "ruby", "ruby"] } }, "attacker.gems.gun"],
])("the side %j is refused", (side, path) => {
  expect(errorOf(() => shootAt(side)).path).toBe(path);
});

test("a ruleset without formations has nothing to place", () => {
  expect(errorOf(() => place({ rules: "empire", units: {} })).code).toBe("unsupported");
});
