// Solves a Markov chain. Rounds that repeat, by misses or by repairs, are its loops; all else only goes forward.
import { at, floatList, sum } from "../../../core/lists.js";
import { OverBudget, type Spend } from "./budget.js";
import type { Spread } from "./exchange.js";

export interface Chain {
  readonly spend: Spend;
  after(state: number): Spread;
}

/** Far below what a float can add to 1. */
const NEGLIGIBLE = 1e-18;
/** A loop that takes longer than this to drain could meet the limit on rounds, which only rolled battles count. */
const MOST_SWEEPS = 2500;

const SETTLED = Number.MAX_SAFE_INTEGER;

/**
 * The sets of states that lead to each other, from `start` on, each after all that it leads to (Tarjan's algorithm,
 * without recursion). `marks` remembers what was seen, so a second call gives only what is new.
 */
function componentsFrom(chain: Chain, start: number, marks: number[]): number[][] {
  const components: number[][] = [];
  const open: number[] = [];
  const path: { state: number; to: number[]; taken: number; low: number }[] = [];
  function enter(state: number): void {
    const { to } = chain.after(state);
    while (marks.length <= state) marks.push(0);
    marks[state] = open.push(state);
    path.push({ state, to, taken: 0, low: open.length });
  }

  if (!marks[start]) enter(start);
  for (let top = path.at(-1); top; top = path.at(-1)) {
    for (; top.taken < top.to.length; top.taken++) {
      const mark = marks[top.to[top.taken] as number];
      if (!mark) break;
      if (mark < top.low) top.low = mark;
    }
    if (top.taken < top.to.length) {
      enter(at(top.to, top.taken));
      continue;
    }
    path.pop();
    const parent = path.at(-1);
    if (top.low === marks[top.state]) {
      const members = open.splice(top.low - 1);
      for (const state of members) marks[state] = SETTLED;
      components.push(members);
    } else if (parent) parent.low = Math.min(parent.low, top.low);
  }
  return components;
}

interface Link {
  from: number;
  to: number;
  chance: number;
}

/** The transitions within a component, by the places of its members. */
function linksWithin(members: readonly number[], spreads: readonly Spread[]): Link[] {
  const places = new Map(members.map((state, place) => [state, place]));
  const [least, most] = [members.reduce((a, b) => Math.min(a, b)), members.reduce((a, b) => Math.max(a, b))];
  const links: Link[] = [];
  for (const [from, spread] of spreads.entries()) {
    for (let i = 0; i < spread.to.length; i++) {
      const state = spread.to[i] as number;
      const to = state < least || state > most ? undefined : places.get(state);
      if (to !== undefined) links.push({ from, to, chance: spread.chances[i] as number });
    }
  }
  return links;
}

/** Passes amounts along links until nothing is left to pass, and gives all that went through each place. */
function circulate(amounts: number[], links: readonly Link[], spend: Spend): number[] {
  if (links.length === 0) return amounts;
  const outgoing = amounts.map((): Link[] => []);
  for (const link of links) at(outgoing, link.from).push(link);
  const through = floatList(amounts.length);
  const enough = NEGLIGIBLE * sum(amounts);
  // The second test ends a loop whose amounts are too small for a float to shrink any further.
  for (let sweep = 0; sum(amounts) > Math.max(enough, 1e-300); sweep++) {
    if (sweep === MOST_SWEEPS) throw new OverBudget();
    spend(links.length / 2);
    for (let place = 0; place < amounts.length; place++) {
      const amount = amounts[place] as number;
      amounts[place] = 0;
      (through[place] as number) += amount;
      for (const { to, chance } of outgoing[place] as Link[]) (amounts[to] as number) += amount * chance;
    }
  }
  return through;
}

/** Calls `visit` for each end that `start` leads to, with its chance. */
export function eachEnd(chain: Chain, start: number, visit: (end: number, chance: number) => void): void {
  const marks: number[] = [];
  const components = componentsFrom(chain, start, marks);
  const arriving = new Float64Array(marks.length);
  arriving[start] = 1;
  for (const members of components.reverse()) {
    const spreads = members.map(chain.after);
    const arrived = members.map((state) => arriving[state] as number);
    const visits = circulate(arrived, linksWithin(members, spreads), chain.spend);
    for (const [place, { to, chances }] of spreads.entries()) {
      const amount = at(visits, place);
      if (to.length === 0) visit(at(members, place), amount);
      for (let i = 0; i < to.length; i++) (arriving[to[i] as number] as number) += amount * (chances[i] as number);
    }
  }
}

/** Makes the function that gives, for any state, the expected worth of the end that it comes to. */
export function expectation(chain: Chain, worthOf: (end: number) => number): (state: number) => number {
  const marks: number[] = [];
  const worths: number[] = [];
  return (start) => {
    const components = componentsFrom(chain, start, marks);
    while (worths.length < marks.length) worths.push(0);
    for (const members of components) {
      const spreads = members.map(chain.after);
      // The members' own worths are still 0, so this counts only the ways out.
      const onLeaving = spreads.map(({ to, chances }, place) =>
        to.length === 0
          ? worthOf(at(members, place))
          : to.reduce((all, next, i) => all + at(worths, next) * at(chances, i), 0),
      );
      const backwards = linksWithin(members, spreads).map(({ from, to, chance }) => ({ from: to, to: from, chance }));
      for (const [place, worth] of circulate(onLeaving, backwards, chain.spend).entries())
        worths[at(members, place)] = worth;
    }
    return at(worths, start);
  };
}
