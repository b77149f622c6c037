// Released: a change here that alters a result belongs in a new version.
const DAMAGE_TYPES = ["laser", "nuclear", "antimatter"];
const RESOURCES = ["metal", "crystal", "plasma"];
const POSITIONS = ["front", "flank", "back", "support"];
const COUNTERED = ["line", "box", "vanguard", "skirmish", "echelon", "phalanx", "swarm"];

const row = <T>(names: string[], values: T[]) => Object.fromEntries(names.map((name, i) => [name, values[i]]));
const room = (...percents: number[]) =>
  row(
    POSITIONS,
    percents.map((percent) => `${percent}%`),
  );
const all = (stat: string, magnitude: string) => ({ stat, magnitude });
const at = (position: string, stat: string, magnitude: string) => ({ position, stat, magnitude });

function ship(
  hp: number,
  damage: number,
  damage_type: string,
  shields: number[],
  speed: number,
  range: number,
  cost: number[],
  prefers: string,
) {
  return {
    hp,
    damage,
    damage_type,
    shields: row(DAMAGE_TYPES, shields),
    speed,
    range,
    cost: row(RESOURCES, cost),
    prefers,
  };
}

export const galaxy1 = {
  name: "galaxy",
  description: "Hourly rounds between fleets in formation, with three damage types and a shield against each.",
  model: "fleet",
  resources: RESOURCES,
  damage_types: DAMAGE_TYPES,
  positions: { front: { layer: 0 }, flank: { layer: 1 }, back: { layer: 2 }, support: { layer: 2 } },
  directions: {
    frontal: row(POSITIONS, [60, 20, 10, 10]),
    flanking: row(POSITIONS, [30, 40, 20, 10]),
    rear: row(POSITIONS, [10, 30, 50, 10]),
    envelopment: row(POSITIONS, [25, 25, 25, 25]),
  },
  compass: ["north", "east", "south", "west"],
  bearings: ["frontal", "flanking", "rear", "flanking"],
  defaults: { direction: "frontal", formation: "line" },

  units: {
    drone: ship(100, 8, "laser", [2, 1, 0], 4, 100, [20, 10, 0], "support"),
    scout: ship(100, 12, "laser", [2, 0, 1], 9, 200, [50, 30, 0], "flank"),
    fighter: ship(200, 28, "laser", [3, 1, 1], 6, 350, [80, 50, 20], "front"),
    bomber: { ...ship(500, 95, "nuclear", [1, 3, 2], 5, 700, [600, 500, 200], "back"), class: "siege" },
    carrier: ship(900, 75, "nuclear", [2, 4, 3], 4, 470, [800, 600, 400], "support"),
    destroyer: ship(600, 110, "antimatter", [2, 2, 4], 6, 500, [500, 700, 400], "flank"),
    cruiser: ship(400, 55, "nuclear", [3, 3, 2], 5, 375, [300, 200, 100], "front"),
    corvette: ship(150, 32, "antimatter", [1, 1, 3], 8, 290, [100, 150, 80], "flank"),
    ballista: { ...ship(350, 85, "nuclear", [2, 4, 1], 3, 900, [700, 400, 300], "back"), class: "siege" },
    ghost: ship(180, 48, "laser", [2, 0, 2], 7, 350, [250, 300, 150], "flank"),
    frigate: ship(250, 22, "laser", [2, 2, 2], 5, 675, [200, 250, 100], "support"),
  },

  formations: {
    line: {
      change_seconds: 120,
      room: room(60, 40, 50, 30),
      exposure: { frontal: 0.9, flanking: 1.2 },
      modifiers: [
        at("front", "laser_shield", "15%"),
        at("front", "damage", "10%"),
        at("flank", "speed", "10%"),
        at("flank", "crit", "5%"),
        at("back", "range", "20%"),
        at("back", "visibility", "15%"),
      ],
    },
    box: {
      speed: 0.75,
      change_seconds: 150,
      room: room(40, 40, 40, 40),
      weights: row(POSITIONS, [25, 25, 25, 25]),
      exposure: { flanking: 0.9 },
      exposure_to: { siege: 0.8 },
      modifiers: [all("shields", "10%")],
    },
    vanguard: {
      speed: 1.1,
      change_seconds: 60,
      room: room(70, 30, 40, 30),
      modifiers: [
        at("front", "damage", "25%"),
        at("front", "nuclear_shield", "15%"),
        at("support", "hp", "-20%"),
        at("support", "ability_power", "30%"),
      ],
    },
    skirmish: {
      speed: 1.2,
      change_seconds: 90,
      room: room(30, 70, 40, 30),
      direction: "flanking",
      exposure: { flanking: 0.8 },
      modifiers: [
        at("flank", "speed", "20%"),
        at("flank", "evasion", "15%"),
        at("front", "damage", "10%"),
        at("front", "hp", "-10%"),
      ],
    },
    echelon: {
      speed: 0.95,
      change_seconds: 120,
      room: room(50, 40, 50, 30),
      exposure: { flanking: 1.05 },
      modifiers: [
        at("front", "laser_shield", "10%"),
        at("front", "damage", "12%"),
        at("flank", "crit", "8%"),
        at("back", "range", "10%"),
      ],
    },
    phalanx: {
      speed: 0.8,
      change_seconds: 180,
      room: room(80, 25, 30, 30),
      exposure: { flanking: 1.35 },
      modifiers: [at("front", "shields", "25%"), at("front", "hp", "15%"), at("front", "damage", "15%")],
    },
    swarm: {
      speed: 1.05,
      change_seconds: 100,
      room: room(40, 40, 40, 40),
      direction: "envelopment",
      modifiers: [all("evasion", "5%"), all("speed", "10%")],
    },
    arrowhead: {
      speed: 1.15,
      change_seconds: 45,
      room: room(70, 30, 40, 30),
      roles: ["scientific"],
      counters_as: "vanguard",
      modifiers: [at("front", "damage", "15%"), at("front", "first_strike", "30%")],
    },
    convoy: {
      speed: 0.7,
      change_seconds: 180,
      room: room(30, 30, 60, 80),
      roles: ["economic"],
      counters_as: "box",
      modifiers: [at("back", "shields", "25%"), at("support", "shields", "25%")],
    },
  },
  counters: {
    line: row(COUNTERED, [1, 0.8, 1.3, 0.9, 1.1, 0.85, 1]),
    box: row(COUNTERED, [1.2, 1, 0.7, 1.1, 0.9, 1.15, 1.05]),
    vanguard: row(COUNTERED, [0.7, 1.3, 1, 1.4, 0.8, 0.75, 1.2]),
    skirmish: row(COUNTERED, [1.1, 0.9, 0.6, 1, 1.2, 1.3, 0.95]),
    echelon: row(COUNTERED, [0.9, 1.1, 1.2, 0.8, 1, 0.9, 1.05]),
    phalanx: row(COUNTERED, [1.15, 0.85, 1.25, 0.7, 1.1, 1, 0.8]),
    swarm: row(COUNTERED, [1, 0.95, 0.8, 1.05, 0.95, 1.2, 1]),
  },

  compositions: {
    balanced_fleet: {
      needs: { scout: 1, fighter: 2, bomber: 1 },
      modifiers: [all("speed", "10%"), all("damage", "5%")],
    },
    strike_force: { needs: { fighter: 3, destroyer: 1 }, modifiers: [all("damage", "15%"), all("crit", "10%")] },
    mobile_fortress: { needs: { carrier: 1, destroyer: 2 }, modifiers: [all("shields", "20%"), all("hp", "15%")] },
  },

  roles: {
    tactical: { change_time: 0.7, position_bonus: 1.1, counter_bonus: 0.1 },
    economic: { change_time: 1.5, position_bonus: 1.25, position_bonus_stats: ["shields", "hp", "evasion"] },
    recon: { sees_fleet: true, sees_cloaked: true, turns: { flanking: "frontal", rear: "frontal" } },
    scientific: { copy_time: 0.5, experience: 1.25 },
  },

  abilities: {
    focus_fire: {
      units: ["fighter"],
      modifiers: [all("damage", "30%"), { ...at("front", "damage", "20%"), stacking: "multiplicative" }],
      cooldown: 4,
      positions: { front: { cooldown_multiplier: 0.5 } },
    },
    evasive_maneuvers: { units: ["fighter"], modifiers: [all("evasion", "25%")], cooldown: 3 },
    alpha_strike: {
      units: ["destroyer"],
      modifiers: [all("first_strike", "50%"), all("crit", "20%")],
      rounds: 2,
      cooldown: 8,
    },
    shield_overcharge: {
      units: ["cruiser"],
      modifiers: [{ stat: "shields", magnitude: 3, stacking: "flat" }],
      rounds: 2,
      cooldown: 5,
    },
    antimatter_burst: { units: ["corvette"], modifiers: [all("damage", "200%")], cooldown: 6 },
    cloak_while_anchored: {
      units: ["drone"],
      cloaks: true,
      cooldown: 4,
      positions: { flank: { rounds_multiplier: 2, unseen_rounds: 1 } },
    },
  },

  gem_sockets: 3,
  gems: {
    ruby: { modifiers: [all("damage", "6%"), at("front", "laser_shield", "15%"), at("front", "hp", "10%")] },
    sapphire: { modifiers: [all("crit", "3%"), at("back", "range", "20%"), at("back", "visibility", "15%")] },
    emerald: { modifiers: [all("evasion", "5%")] },
    onyx: { modifiers: [all("first_strike", "10%")] },
  },

  traits: {
    predator_pounce: { modifiers: [all("first_strike", "30%")] },
    feeding_frenzy: { trigger: "kill", modifiers: [all("damage", "5%")], max_stacks: 5 },
    ink_sac: { trigger: "ability", modifiers: [all("evasion", "20%")], rounds: 2 },
    necrotic_bite: {
      trigger: "hit",
      target: "enemy",
      modifiers: [{ stat: "nuclear_shield", magnitude: -1, stacking: "flat" }],
      max_stacks: 5,
      rounds: 3,
    },
    digestive_enzymes: { trigger: "hit", target: "enemy", drain: "1%", max_stacks: 5, rounds: 3 },
    neurotoxin: { trigger: "crit", target: "enemy", modifiers: [all("damage", "-10%")], max_stacks: 3, rounds: 4 },
  },

  shield_factor: 0.15,
  crit_multiplier: 1.5,
  max_evasion: "75%",
  max_rounds: 48,
  round_seconds: 3600,
  change_delay: { each_missing: "10%", adds: "10%" },
  experience_per_cost: "1/100",
  salvage: "30%",
};
