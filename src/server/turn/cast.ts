import type { Turn } from "./turn.js";

/** Whom a turn is about, by id. Those that do not exist are left out of it. */
export interface Cast {
  players?: readonly string[];
  npcs?: readonly string[];
  /** Players at whose homes there may be a fight. The owners of the armies that stand there join the cast. */
  sites?: readonly string[];
}

/** A turn has found that it is about more players than it holds. Locks go in one order, so it starts over with them all. */
export class Missing extends Error {
  constructor(readonly cast: Cast) {
    super("a turn lacks some of its cast");
  }
}

/** Armies are due at a turn's places, by its time. It starts over once they have been settled. */
export class Overdue extends Error {
  constructor(readonly now: number) {
    super("armies are due");
  }
}

export function need(turn: Turn, { players = [], npcs = [] }: Omit<Cast, "sites">): void {
  const lacks = (id: string) => !turn.realms.has(id) && !turn.asked.has(id);
  if (players.some(lacks) || npcs.some(lacks)) throw new Missing({ players, npcs });
}

export function joined(a: Cast, b: Cast): Cast {
  const both = (key: keyof Cast) => [...new Set([...(a[key] ?? []), ...(b[key] ?? [])])];
  return { players: both("players"), npcs: both("npcs"), sites: both("sites") };
}
