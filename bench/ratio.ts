import { seeded } from "../src/core/random.js";
import { prepare, resolve } from "../src/index.js";
import { floatFormula } from "./float-formula.js";
import { atMost, each, type Finding, faster, race } from "./measure.js";

const random = seeded("bench");

function scenarios(count: () => number) {
  const army = () => ({ infantry: count(), ranged: count(), cavalry: count(), artillery: count() });
  return Array.from({ length: 4000 }, () => ({
    rules: "empire" as const,
    attacker: { faction: "orcs", units: army() },
    defender: { faction: "elves", units: army() },
  }));
}

export function run(): Finding[] {
  const small = scenarios(() => 1 + random.below(500));
  const huge = scenarios(() => 1 + random.below(1e6) * 1e6 + random.below(1e6));
  const formula = each(small, floatFormula);
  const battle = prepare({
    rules: "empire",
    attacker: { faction: "orcs", units: {} },
    defender: { faction: "elves", units: {} },
  });
  const listed = (units: Record<string, number>) => battle.units.map((unit) => units[unit] ?? 0);
  const armies = small.map(({ attacker, defender }) => ({
    attacker: listed(attacker.units),
    defender: listed(defender.units),
  }));
  return [
    faster(
      "prepare, peek",
      race(
        each(armies, ({ attacker, defender }) => battle.peek(attacker, defender)),
        formula,
        101,
      ),
      10,
    ),
    faster(
      "prepare, fight",
      race(
        each(armies, ({ attacker, defender }) => battle.fight(attacker, defender)),
        formula,
        101,
      ),
    ),
    atMost("resolve, against a float formula", race(each(small, resolve), formula), 1.5),
    atMost("resolve, up to 10^12 of each type", race(each(huge, resolve), formula), 3),
  ];
}
