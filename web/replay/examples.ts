import type { IconName } from "../design/icon.js";

export interface Example {
  title: string;
  about: string;
  icon: IconName;
  scenario: { rules: string; [field: string]: unknown };
}

export const EXAMPLES: readonly Example[] = [
  {
    title: "A fleet ambush",
    about: "A vanguard falls on a line from the side, with crits, debuffs and a change of formation.",
    icon: "grid",
    scenario: {
      rules: "galaxy",
      attacker: {
        formation: "vanguard",
        role: "tactical",
        approach: "east",
        units: { fighter: 60, destroyer: 10, bomber: 8 },
        gems: { fighter: ["ruby", "sapphire"], destroyer: ["sapphire", "sapphire", "sapphire"] },
        traits: ["predator_pounce", "necrotic_bite"],
        orders: [
          { round: 1, ability: "focus_fire" },
          { round: 2, ability: "alpha_strike" },
        ],
      },
      defender: {
        formation: "line",
        facing: "north",
        units: { cruiser: 44, ballista: 14, drone: 20 },
        traits: ["digestive_enzymes"],
        orders: [{ round: 2, formation: "box", seconds_before: 600 }],
      },
    },
  },
  {
    title: "An invasion, die by die",
    about: "Cannons, a barrage, a space combat and a landing, with every roll.",
    icon: "dice",
    scenario: {
      rules: "ti4",
      seed: 4,
      attacker: {
        units: { dreadnought: 2, carrier: 1, destroyer: 1, fighter: 3, infantry: 3 },
        effects: ["morale_boost", "munitions_reserves"],
      },
      defender: { units: { dreadnought: 1, cruiser: 2, fighter: 1 }, planets: { abyz: { infantry: 2, pds: 1 } } },
    },
  },
  {
    title: "An orc raid",
    about: "One calculation, step by step: power, advantage, losses and plunder.",
    icon: "flag",
    scenario: {
      rules: "empire",
      terrain: "forest",
      attacker: { faction: "orcs", units: { infantry: 120, cavalry: 40 }, heroes: ["commander"] },
      defender: {
        faction: "elves",
        units: { infantry: 30, ranged: 100 },
        walls: 3,
        resources: { food: 1000, wood: 600, gold: 150 },
      },
    },
  },
];
