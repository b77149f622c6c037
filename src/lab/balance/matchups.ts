import { at, sum } from "../../core/lists.js";
import { percent } from "../../core/report/figures.js";
import {
  type Arena,
  type Basis,
  type Choice,
  evenMix,
  type Mix,
  marginOf,
  pairsOf,
  type Side,
  sideOf,
} from "./arena.js";
import type { Finding, LossCurve, Matchups, Subject } from "./report.js";

/** A faction or a formation that wins more than this is a finding. */
const FAVOURED = 0.6;

export type Cell = { win: number; margin: number };

/** The battles behind one cell: the two names' sides, in each of some pairs of armies. */
export type Battles = (row: string, column: string) => [attacker: Side, defender: Side][];

export interface Contest {
  readonly arena: Arena;
  readonly subject: Subject;
  readonly basis: Basis;
  readonly names: readonly string[];
  readonly battles: Battles;
}

export function contestsOf(arena: Arena): Contest[] {
  return arena.bases.flatMap((basis) => {
    const battles: Battles = (row, column) => [
      [sideOf(arena, basis, { [row]: 1 }), sideOf(arena, basis, { [column]: 1 })],
    ];
    const units: Contest = { arena, subject: "units", basis, names: arena.units, battles };
    return [units, ...arena.choices.map((choice) => choiceContest(arena, basis, choice))];
  });
}

function choiceContest(arena: Arena, basis: Basis, { subject, sides }: Choice): Contest {
  const trials = trialsOf(arena, Math.floor((2 * arena.pace) / (sides.size * sides.size)));
  const battles: Battles = (row, column) =>
    trials.map(([ours, theirs]) => [
      sideOf(arena, basis, ours, sides.get(row)),
      sideOf(arena, basis, theirs, sides.get(column)),
    ]);
  return { arena, subject, basis, names: [...sides.keys()], battles };
}

/** Every pair from as many armies as `most` battles allow: the even mix, single types, then pairs of types. */
function trialsOf({ panel, game }: Arena, most: number): [Mix, Mix][] {
  // Exact odds for a fleet of every type are dear, so with dice it gets half of the budget.
  const even = evenMix(panel, game.model.name === "dice" ? 0.5 : 1);
  const tiers = [
    [even],
    panel.length > 1 ? panel.map((unit) => evenMix([unit])) : [],
    panel.length > 2 ? pairsOf(panel) : [],
  ];
  // A tier comes whole or not at all, so that no faction's favourite unit is left out.
  const mixes: Mix[] = [];
  for (const tier of tiers) {
    const count = mixes.length + tier.length;
    if (mixes.length > 0 && count * count > most) break;
    mixes.push(...tier);
  }
  return mixes.flatMap((ours) => mixes.map((theirs): [Mix, Mix] => [ours, theirs]));
}

export function cellOf({ arena, battles }: Contest, row: string, column: string): Cell {
  const duels = battles(row, column).map(([attacker, defender]) => arena.duel(attacker, defender));
  return { win: sum(duels.map(({ win }) => win)) / duels.length, margin: sum(duels.map(marginOf)) / duels.length };
}

export const rowOf = (contest: Contest, row: string): Cell[] =>
  contest.names.map((column) => cellOf(contest, row, column));

export function matchupsOf({ arena, subject, basis, names }: Contest, rows: readonly Cell[][]): Matchups {
  const wins = rows.map((cells) => cells.map(({ win }) => win));
  const meanOverOthers = (own: number, of: (other: number) => number) =>
    names.length > 1 ? sum(names.map((_, other) => (other === own ? 0 : of(other)))) / (names.length - 1) : of(own);
  const rates = names.map((_, i) => {
    const attacking = meanOverOthers(i, (other) => at(at(wins, i), other));
    const defending = meanOverOthers(i, (other) => 1 - at(at(wins, other), i));
    return { attacking, defending, overall: (attacking + defending) / 2 };
  });
  const margins = rows.map((cells) => cells.map(({ margin }) => margin));
  return {
    subject,
    basis: basis.name,
    ...(arena.place && { place: arena.place }),
    names: [...names],
    wins,
    margins,
    rates,
  };
}

/** The battle in which being `name`, and not `other`, gains the attacker most; and the same with the two exchanged. */
export function clearestBattle(
  { arena, battles }: Contest,
  name: string,
  other: string,
): Pick<Finding, "scenario" | "baseline"> {
  const exchanged = battles(other, name);
  const gains = battles(name, other).map((sides, i) => {
    const [ours, theirs] = [arena.duel(...sides), arena.duel(...at(exchanged, i))];
    return { sides, i, gain: ours.win - theirs.win + marginOf(ours) - marginOf(theirs) };
  });
  const { sides, i } = gains.reduce((best, next) => (next.gain > best.gain ? next : best));
  return { scenario: arena.scenario(...sides), baseline: arena.scenario(...at(exchanged, i)) };
}

export const basisWords = ({ basis, place }: Pick<Matchups, "basis" | "place">): string =>
  `at equal ${basis.replace("_", " ")}${place ? ` (${place})` : ""}`;

export function favoured(contest: Contest, matchups: Matchups): Finding[] {
  const { subject, names, rates } = matchups;
  const ranked = names.map((name, i) => ({ name, rate: at(rates, i).overall })).sort((a, b) => b.rate - a.rate);
  const strong = ranked.filter(({ rate }) => rate > FAVOURED);
  const [first, last] = [at(ranked, 0), at(ranked, ranked.length - 1)];
  if (subject === "units" || strong.length === 0) return [];
  const list = strong.map(({ name, rate }) => `${name} ${percent(rate, 0)}`).join(", ");
  return [
    {
      kind: "favoured",
      message: `Some ${subject} win well over half their battles ${basisWords(matchups)}: ${list}. The weakest, ${last.name}, wins ${percent(last.rate, 0)}.`,
      ...clearestBattle(contest, first.name, last.name),
      names: strong.map(({ name }) => name),
      figures: { best_rate: first.rate, worst_rate: last.rate },
    },
  ];
}

export function lossCurveOf(arena: Arena): LossCurve {
  const armyAt = (strength: number) => sideOf(arena, arena.cost, evenMix(arena.panel, strength));
  const steps = arena.game.model.name === "dice" ? 12 : 120;
  const duels = Array.from({ length: steps }, (_, i) => arena.duel(armyAt((3 * (i + 1)) / steps), armyAt(1)));
  const points = duels.map(({ lost, brought }) => ({
    strength: brought.attacker / brought.defender,
    attacker: lost.attacker / brought.attacker,
    defender: lost.defender / brought.defender,
  }));
  return { ...(arena.place && { place: arena.place }), points };
}
