// The ways that a battle ends, gathered by whichever method found them.
import { at } from "../../../core/lists.js";
import type { Result } from "../../../core/report/envelope.js";
import { type ByRole, byRole, ROLES } from "../../../core/roles.js";
import { add, type Battle, defendersOf, noUnits } from "../battle.js";
import { fortunesOf, resultOf } from "../outcome.js";
import { ATTACKER, type Setup } from "../setup.js";

export interface SideEndings {
  /** Each distinct set of survivors, by unit. */
  readonly survivors: { left: number[]; chance: number }[];
  /** By unit, the expected losses. */
  readonly lost: number[];
  retreat: number;
}

export interface Endings extends ByRole<SideEndings> {
  readonly results: Record<Result | "undecided", number>;
}

export function noEndings(setup: Setup): Endings {
  const results = { victory: 0, draw: 0, defeat: 0, undecided: 0 };
  return { results, ...byRole(() => ({ survivors: [], lost: noUnits(setup), retreat: 0 })) };
}

/** Gathers finished battles. All the defenders count as one side. */
export function gatherer(setup: Setup): { endings: Endings; gather(battle: Battle, weight: number): void } {
  const endings = noEndings(setup);
  const players = { attacker: [ATTACKER], defender: defendersOf(setup) };
  const places = byRole(() => new Map<string, number>());

  function gather(battle: Battle, weight: number): void {
    endings.results[battle.round > 0 ? "undecided" : resultOf(battle)] += weight;
    for (const role of ROLES) {
      const side = endings[role];
      const { left, lost } = fortunesOf(battle, players[role]);
      const key = left.join();
      const place = places[role].get(key) ?? side.survivors.push({ left, chance: 0 }) - 1;
      places[role].set(key, place);
      at(side.survivors, place).chance += weight;
      for (const [unit, count] of lost.entries()) add(side.lost, unit, count * weight);
      if (players[role].some((who) => at(battle.forces, who).presence === "retreated")) side.retreat += weight;
    }
  }
  return { endings, gather };
}
