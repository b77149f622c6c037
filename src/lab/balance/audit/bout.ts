// Duels as one side sees them, so that each check is written once for both roles.
import type { Counts } from "../../../core/input/fields.js";
import { at } from "../../../core/lists.js";
import { enemyOf, ROLES, type Role } from "../../../core/roles.js";
import { type Arena, type Side, sideOf } from "../arena.js";

export interface Outcome {
  /** The chance of winning, with a draw as half. */
  win: number;
  /** In cost. */
  lost: number;
  killed: number;
  brought: number;
  faced: number;
  lostOf(unit: string): number;
  killedOf(unit: string): number;
}

/** Armies of one type against armies of another. */
export interface Bout {
  readonly role: Role;
  readonly unit: string;
  readonly enemy: string;
  /** What the budget buys of each. */
  readonly count: number;
  readonly enemies: number;
  fight(own: Counts, enemies?: number): Outcome;
  scenario(own: Counts, enemies?: number): ReturnType<Arena["scenario"]>;
}

export function boutsOf(arena: Arena, roles: readonly Role[] = ROLES): Bout[] {
  return roles.flatMap((role) =>
    arena.panel.flatMap((unit) => arena.panel.map((enemy) => boutOf(arena, role, unit, enemy))),
  );
}

function boutOf(arena: Arena, role: Role, unit: string, enemy: string): Bout {
  const bought = (name: string) => sideOf(arena, arena.cost, { [name]: 1 }).units[name] ?? 1;
  const sides = (own: Counts, enemies = bought(enemy)): [Side, Side] => {
    const [ours, theirs] = [{ units: own }, { units: { [enemy]: enemies } }];
    return role === "attacker" ? [ours, theirs] : [theirs, ours];
  };
  const order = arena.game.rules.unit_order;
  const other = enemyOf(role);
  return {
    role,
    unit,
    enemy,
    count: bought(unit),
    enemies: bought(enemy),
    scenario: (own, enemies) => arena.scenario(...sides(own, enemies)),
    fight(own, enemies) {
      const { win, lost, brought, losses } = arena.duel(...sides(own, enemies));
      return {
        win: role === "attacker" ? win : 1 - win,
        lost: lost[role],
        killed: lost[other],
        brought: brought[role],
        faced: brought[other],
        lostOf: (name) => at(losses[role], order.indexOf(name)),
        killedOf: (name) => at(losses[other], order.indexOf(name)),
      };
    },
  };
}

/** The case with the greatest `harm`; among equals, the first. */
export function worstOf<T extends { harm: number }>(cases: readonly T[]): T | undefined {
  return cases.reduce<T | undefined>(
    (worst, next) => (!worst || next.harm > worst.harm * (1 + 1e-9) ? next : worst),
    undefined,
  );
}

/** How large an army a check may field: with dice, odds for large ones take too long. */
export function largest({ mostUnits, game }: Arena, { count }: Bout): number {
  return game.model.name === "dice" ? Math.min(mostUnits, 48, 3 * count + 8) : Math.min(mostUnits, 64 * count);
}

export const verb = ({ role }: Bout): string => (role === "attacker" ? "attacking" : "defending against");

export const onAverage = ({ game }: Arena): string => (game.model.name === "dice" ? " on average" : "");
