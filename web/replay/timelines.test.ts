import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { resolve } from "../../src/index.js";
import { diceTimeline } from "./dice/timeline.js";
import { fleetTimeline } from "./fleet/timeline.js";
import { ratioTimeline } from "./ratio/timeline.js";

const vectors = (model) =>
  readFileSync(new URL(`../../src/models/${model}/testing/vectors.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).scenario);
const total = (list, key) => list.reduce((all, item) => all + item[key], 0);

test("a fleet's groups add up to the strength that each round reports", () => {
  for (const scenario of vectors("fleet")) {
    for (const { round, fleets } of fleetTimeline(resolve(scenario)).slice(1)) {
      for (const [role, { groups }] of Object.entries(fleets)) {
        expect({ ships: total(groups, "count"), hp: total(groups, "hp") }).toEqual(round.strength[role]);
      }
    }
  }
});

test("a debuff is shown for as long as it acts", () => {
  const report = resolve({
    rules: "galaxy",
    attacker: { units: { cruiser: 30 }, traits: ["necrotic_bite"] },
    defender: { units: { carrier: 12 } },
  });
  const stacks = fleetTimeline(report).map(({ fleets }) => fleets.defender.effects[0]?.cause.stacks ?? 0);
  expect(stacks.slice(0, 9)).toEqual([0, 1, 2, 3, 4, 5, 5, 5, 0]);
});

test("a dice battle starts with the units that its scenario lists", () => {
  const simple = vectors("dice").filter(({ attacker }) => attacker && !attacker.planets);
  expect(simple.length).toBeGreaterThan(10);
  for (const scenario of simple) {
    const report = resolve({ seed: 1, ...scenario });
    const { units } = diceTimeline(report)[0].forces[0];
    const brought = Object.fromEntries(units.filter(({ count }) => count).map(({ unit, count }) => [unit, count]));
    expect(brought).toEqual(report.scenario.attacker.units);
  }
});

test("a ratio battle's steps hold the right sections, and its powers give the report's ratio", () => {
  for (const scenario of vectors("ratio")) {
    const report = resolve(scenario);
    const steps = ratioTimeline(report);
    expect(steps[1].sections.map(({ heading }) => heading).join()).toMatch(/^Attacker's power.*Defender's power/);
    expect(steps.at(-1).sections[0].heading).toMatch(/^(Plunder|Reward)/);
    if (!report.combat_ratio) continue;
    const { attacker, defender } = steps[2].strength;
    expect(attacker / defender / report.combat_ratio).toBeCloseTo(1, 9);
  }
});
