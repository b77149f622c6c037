// The baseline: Empire's formula as a game would write it for itself. It uses floats,
// checks nothing, reports nothing but the losses, and gets some of those wrong.
type Army = Record<string, number>;

export interface Side {
  faction: string;
  units: Army;
}

const ATK: Army = { infantry: 10, ranged: 15, cavalry: 12, artillery: 20 };
const DEF: Army = { infantry: 15, ranged: 5, cavalry: 10, artillery: 3 };
const BEATS: Record<string, string> = {
  infantry: "ranged",
  ranged: "cavalry",
  cavalry: "artillery",
  artillery: "infantry",
};
const BONUS: Record<string, string> = { humans: "cavalry", orcs: "infantry", elves: "ranged", dwarves: "artillery" };

const multiplier = (unit: string, enemy: string) => (BEATS[unit] === enemy ? 1.5 : BEATS[enemy] === unit ? 0.67 : 1);
const within = (least: number, most: number, value: number) => Math.min(most, Math.max(least, value));

function survey({ faction, units }: Side, stats: Army) {
  const stacks = Object.entries(units);
  const size = stacks.reduce((total, [, count]) => total + count, 0);
  const power = stacks.reduce(
    (total, [unit, count]) => total + count * (stats[unit] ?? 0) * (BONUS[faction] === unit ? 1.15 : 1),
    0,
  );
  return { stacks, size, power };
}

type Survey = ReturnType<typeof survey>;

function vulnerability(unit: string, enemy: Survey): number {
  return enemy.stacks.reduce((mean, [other, count]) => mean + (multiplier(other, unit) * count) / enemy.size, 0);
}

function distribute(toll: number, side: Survey, enemy: Survey): Army {
  const weighted = side.stacks.map(([unit, count]) => ({ unit, count, weight: vulnerability(unit, enemy) }));
  const all = weighted.reduce((total, { weight }) => total + weight, 0);
  return Object.fromEntries(
    weighted.map(({ unit, count, weight }) => [unit, within(1, count, Math.round((toll * weight) / all))]),
  );
}

export function floatFormula(battle: { attacker: Side; defender: Side }) {
  const attacker = survey(battle.attacker, ATK);
  const defender = survey(battle.defender, DEF);
  const advantage = defender.stacks.reduce(
    (mean, [unit, count]) => mean + (vulnerability(unit, attacker) * count) / defender.size,
    0,
  );
  const ratio = (attacker.power / defender.power) * advantage;
  const margin = Math.max(ratio, 1 / ratio);
  const winnerShare = within(0.02, 0.15, 0.2 / margin);
  const [attackerToll, defenderToll] =
    ratio >= 1
      ? [Math.floor(attacker.size * winnerShare), Math.ceil(defender.size * within(0.2, 0.35, 0.1 + 0.1 * margin))]
      : [Math.ceil(attacker.size * within(0.4, 0.9, 0.15 + 0.25 * margin)), Math.floor(defender.size * winnerShare)];
  return {
    result: ratio >= 1 ? "victory" : "defeat",
    attacker_losses: distribute(attackerToll, attacker, defender),
    defender_losses: distribute(defenderToll, defender, attacker),
  };
}
