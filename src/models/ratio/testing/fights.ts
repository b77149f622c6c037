import { resolve } from "../../../index.js";

/** A battle between two sides. A bare mapping of counts stands for a side with just those units. */
export function fight(attacker, defender, more = {}) {
  const side = (given) => (["units", "npc", "tower_floor"].some((key) => key in given) ? given : { units: given });
  return resolve({ rules: "empire", attacker: side(attacker), defender: side(defender), ...more });
}

/** The counts that are not 0, without the total. */
export const some = ({ total: _, ...counts }) =>
  Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));

export const powers = ({ steps }) =>
  [steps.power.attacker.power, steps.power.defender.power].map((power) => Number(power.toFixed(6)));
