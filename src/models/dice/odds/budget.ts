// Exact odds stop at a fixed amount of work rather than at a time, so that every machine gives the same answer.

/** In units of about one transition from a state to another. */
export const WORK = 150_000_000;

export class OverBudget extends Error {}

export type Spend = (work: number) => void;

export function budget(): Spend {
  let left = WORK;
  return (work) => {
    left -= work;
    if (left < 0) throw new OverBudget();
  };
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
