import { effects } from "./ti4/effects.js";
import { factions } from "./ti4/factions.js";
import { units } from "./ti4/units.js";

export const ti41 = {
  name: "ti4",
  description: "An unofficial account of combat in Twilight Imperium, 4th edition.",
  model: "dice",
  faces: 10,
  resources: ["resources"],
  units,
  barrage_targets: ["fighter"],
  nebula_bonus: 1,
  no_retreat_into: ["nebula", "supernova"],
  factions,
  effects,
};
