// Exact odds stop at a fixed amount of work rather than at a time, so that every machine gives the same answer.
import { sum } from "../../../core/lists.js";
import type { Setup } from "../setup.js";

/** In units of about one transition from a state to another. */
const WORK = 150_000_000;

export class OverBudget extends Error {}

export type Spend = (work: number) => void;

export function budget(): Spend {
  let left = WORK;
  return (work) => {
    left -= work;
    if (left < 0) throw new OverBudget();
  };
}

/** Two lines of units meet in a state for each pair of losses, with a transition for each pair of hits. */
export function isHopeless({ place, players, tables }: Setup): boolean {
  const [ours = 0, ...theirs] = players.map(({ count, ships, troops }) =>
    sum(count.filter((_, slot) => (place === "ground" ? troops : ships).includes(slot % tables.units.length))),
  );
  return theirs.some((size) => (ours * size * Math.min(ours, size) * Math.min(ours, size)) / 6 > WORK);
}

/** What some work gives, or undefined if it passes its budget. */
export function withinBudget<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof OverBudget) return undefined;
    throw error;
  }
}
