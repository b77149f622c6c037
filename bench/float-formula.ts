// The baseline: Empire's formula as a game would write it for itself. It uses floats,
// checks nothing, reports nothing but the losses, and gets some of those wrong.
type Army = Record<string, number>;

export interface Side {
  faction: string;
  units: Army;
}

const STATS: Record<string, Record<string, number>> = {
  infantry: { atk: 10, def: 15 },
  ranged: { atk: 15, def: 5 },
  cavalry: { atk: 12, def: 10 },
  artillery: { atk: 20, def: 3 },
};
const MATCHUPS: Record<string, Record<string, number>> = {
  infantry: { infantry: 1, ranged: 1.5, cavalry: 1, artillery: 0.67 },
  ranged: { infantry: 0.67, ranged: 1, cavalry: 1.5, artillery: 1 },
  cavalry: { infantry: 1, ranged: 0.67, cavalry: 1, artillery: 1.5 },
  artillery: { infantry: 1.5, ranged: 1, cavalry: 0.67, artillery: 1 },
};
const BONUS: Record<string, string> = { humans: "cavalry", orcs: "infantry", elves: "ranged", dwarves: "artillery" };

const multiplier = (unit: string, enemy: string) => MATCHUPS[unit]?.[enemy] ?? 1;
const within = (least: number, most: number, value: number) => Math.min(most, Math.max(least, value));

type Stacks = [unit: string, count: number][];

function sumOver(stacks: Stacks, term: (unit: string, count: number) => number): number {
  return stacks.reduce((total, [unit, count]) => total + term(unit, count), 0);
}

function survey({ faction, units }: Side, stat: "atk" | "def") {
  const stacks = Object.entries(units);
  const size = sumOver(stacks, (_, count) => count);
  const power = sumOver(
    stacks,
    (unit, count) => count * (STATS[unit]?.[stat] ?? 0) * (BONUS[faction] === unit ? 1.15 : 1),
  );
  return { stacks, size, power };
}

type Survey = ReturnType<typeof survey>;

function vulnerability(unit: string, enemy: Survey): number {
  return sumOver(enemy.stacks, (other, count) => (multiplier(other, unit) * count) / enemy.size);
}

function distribute(toll: number, side: Survey, enemy: Survey): Army {
  const weighted = side.stacks.map(([unit, count]) => ({ unit, count, weight: vulnerability(unit, enemy) }));
  const all = weighted.reduce((total, { weight }) => total + weight, 0);
  return Object.fromEntries(
    weighted.map(({ unit, count, weight }) => [unit, within(1, count, Math.round((toll * weight) / all))]),
  );
}

export function floatFormula(battle: { attacker: Side; defender: Side }) {
  const attacker = survey(battle.attacker, "atk");
  const defender = survey(battle.defender, "def");
  const advantage = sumOver(attacker.stacks, (unit, count) =>
    sumOver(
      defender.stacks,
      (enemy, enemies) => (multiplier(unit, enemy) * count * enemies) / (attacker.size * defender.size),
    ),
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
