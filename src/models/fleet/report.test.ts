import { expect, test } from "vitest";
import { explain, odds, resolve, verify } from "../../index.js";
import { casus } from "../../testing/cli.js";
import { leavesOf, reordered, tampered } from "../../testing/documents.js";

const scenario = {
  rules: "galaxy",
  attacker: {
    formation: "vanguard",
    role: "tactical",
    units: { fighter: 9, destroyer: 1 },
    gems: { fighter: ["ruby"] },
    traits: ["digestive_enzymes", "predator_pounce"],
    modifiers: [{ name: "Ace pilots", stat: "crit", magnitude: 0.23 }],
    orders: [{ round: 1, ability: "focus_fire", position: "front" }],
  },
  defender: {
    units: { cruiser: 6 },
    orders: [
      { round: 2, formation: "swarm", seconds_before: 300 },
      { round: 2, retreat: true },
    ],
  },
};
const report = resolve(scenario);

test("each modifier that applied is named with its source", () => {
  const { modifiers } = report.fleets.attacker;
  expect(new Set(modifiers.map(({ source, from, name }) => `${source} ${from ?? name}`))).toEqual(
    new Set([
      "formation vanguard",
      "composition strike_force",
      "gem ruby",
      "scenario Ace pilots",
      "trait predator_pounce",
    ]),
  );
  expect(modifiers).toContainEqual({
    source: "formation",
    from: "vanguard",
    stat: "damage",
    magnitude: 0.275,
    stacking: "additive",
    position: "front",
    raised_by: "tactical",
  });
  expect(modifiers.some(({ position }) => position === "support")).toBe(false);
});

test("tampering with any leaf fails verification", () => {
  expect(verify(report).status).toBe("match");
  for (const keys of leavesOf(report)) expect(verify(tampered(report, keys)).status, keys.join(".")).not.toBe("match");
});

test("a report shares nothing with later ones", () => {
  const spoilt = resolve(scenario);
  for (const keys of leavesOf(spoilt))
    keys.slice(0, -1).reduce((inner, key) => inner[key], spoilt)[keys.at(-1)] = "spoilt";
  expect(resolve(scenario)).toEqual(JSON.parse(JSON.stringify(report)));
  expect(JSON.stringify(report)).not.toContain("spoilt");
});

test("a field that is undefined leaves no trace", () => {
  expect(resolve({ ...scenario, defender: { ...scenario.defender, role: undefined } })).toStrictEqual(report);
});

test("the odds are certain", () => {
  expect(odds(scenario)).toMatchObject({ model: "fleet", method: "exact", victory: 1, draw: 0, defeat: 0 });
});

test("the explanation tells the battle round by round", () => {
  const text = explain(report).replace(/\s+/g, " ");
  for (const phrase of [
    "The defender retreats after round 2.",
    "Ace pilots: +23% crit.",
    "front fighter group uses focus fire for 1 round",
    "next crit in 2 attacks",
    "laser shield",
    "1 stack of digestive enzymes for 3 rounds; each is 1% of its HP a round",
    "The defender now stands in swarm",
    "(attack 2, frontal, counter ×1.3)",
  ]) {
    expect(text).toContain(phrase);
  }
  expect(explain(reordered(report))).toContain("Round 2");
});

test("the examples fight, and galaxy can be shown", () => {
  expect(casus(["fight", "examples/fleet-ambush.yaml"]).stdout).toContain("The defender retreats after round 3.");
  expect(casus(["fight", "examples/fleet-battle.yaml"]).stdout).toContain("counter ×1.3");
  expect(casus(["rules", "show", "galaxy"]).stdout).toContain("counters as vanguard; only for");
});
