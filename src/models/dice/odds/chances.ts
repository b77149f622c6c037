// The chance of each number of hits. A list of chances is indexed by that number.
import { floatList } from "../../../core/lists.js";
import { type Group, mostHits, multiplierOf, score, type Volley } from "../volley.js";
import type { Spend } from "./budget.js";

export type Chances = readonly number[];

export const NO_HITS: Chances = floatList(1, () => 1);

/** One die, whose misses are rolled again so many times. */
export function dieChances(group: Group, faces: number, rerolls = 0): Chances {
  const ways = floatList(score(group, faces) + 1);
  for (let face = 1; face <= faces; face++) (ways[score(group, face)] as number)++;
  const miss = (ways[0] as number) / faces;
  let [reached, tries] = [1, 1];
  for (let i = 0; i < rerolls; i++) {
    reached *= miss;
    tries += reached;
  }
  for (let hits = 1; hits < ways.length; hits++) ways[hits] = ((ways[hits] as number) / faces) * tries;
  ways[0] = reached * miss;
  return ways;
}

/** The chances of the sum of two independent rolls. */
export function together(first: Chances, second: Chances): Chances {
  const total: number[] = [];
  for (let hits = 0; hits < first.length + second.length - 1; hits++) {
    let chance = 0;
    const last = Math.min(hits, second.length - 1);
    for (let k = Math.max(0, hits - first.length + 1); k <= last; k++) {
      chance += (first[hits - k] as number) * (second[k] as number);
    }
    total.push(chance);
  }
  return total;
}

export function volleyChances(volley: Volley, rerolls: number, spend: Spend): Chances {
  const most = mostHits(volley);
  if (most === 0) return NO_HITS;
  spend(most * most);
  let chances = NO_HITS;
  for (const group of volley.groups) {
    const die = dieChances(group, volley.faces, rerolls);
    for (let i = 0; i < group.dice && die.length > 1; i++) chances = together(chances, die);
  }
  const times = multiplierOf(volley);
  return times === 1 ? chances : floatList(most + 1, (hits) => chances[hits / times] ?? 0);
}
