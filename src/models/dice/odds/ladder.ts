// A side in a plain battle. It sustains all that it can and then loses units in a fixed order, so its states are rungs
// that hits only ever take it down.
import { at } from "../../../core/lists.js";
import type { Volley } from "../volley.js";
import { type Chances, dieChances, NO_HITS, together } from "./chances.js";

export interface Ladder {
  /** The last rung, where no unit is left. */
  readonly bottom: number;
  /** By rung: how many units are lost. */
  readonly lost: readonly number[];
  /** By rung: where one more hit leads, and one more hit of a barrage. */
  readonly hit: readonly number[];
  readonly barraged: readonly number[];
}

export const rungCount = (units: number, sustains: number, exposed: number) => sustains * (exposed + 1) + units + 1;

/** `exposed` is how many of the first units a barrage can take while sustains are still unspent. */
export function ladderOf(units: number, sustains: number, exposed: number, screen: number): Ladder {
  const ladder = {
    bottom: rungCount(units, sustains, exposed) - 1,
    lost: [] as number[],
    hit: [] as number[],
    barraged: [] as number[],
  };
  for (let spent = 0; spent <= sustains; spent++) {
    const isBare = spent === sustains;
    const [most, mostBarraged] = isBare ? [units, screen] : [exposed, exposed];
    for (let lost = 0; lost <= most; lost++) {
      const rung = ladder.lost.push(lost) - 1;
      ladder.hit.push(isBare ? Math.min(rung + 1, ladder.bottom) : rung + exposed + 1);
      ladder.barraged.push(lost < mostBarraged ? rung + 1 : rung);
    }
  }
  return ladder;
}

/** By the number of units lost, the chances of the hits that the rest roll. `line` has an entry for each single unit. */
export function chancesByLosses(line: readonly number[], count: readonly number[], volley: Volley): Chances[] {
  const byUnit: Chances[] = [];
  for (const group of volley.groups) {
    const unit = group.unit as number;
    const die = dieChances(group, volley.faces);
    let chances = die;
    for (let dice = group.dice / at(count, unit); dice > 1; dice--) chances = together(chances, die);
    byUnit[unit] = chances;
  }
  const byLosses = [NO_HITS];
  for (let i = line.length - 1, rest = NO_HITS; i >= 0; i--) {
    const own = byUnit[line[i] as number];
    if (own) rest = together(rest, own);
    byLosses.push(rest);
  }
  return byLosses.reverse();
}
