import { fail } from "./errors.js";

export const ROLES = ["attacker", "defender"] as const;
export type Role = (typeof ROLES)[number];
export type ByRole<T> = Record<Role, T>;

export const enemyOf = (role: Role): Role => (role === "attacker" ? "defender" : "attacker");

export function byRole<T>(make: (role: Role) => T): ByRole<T> {
  return { attacker: make("attacker"), defender: make("defender") };
}

export interface Roles {
  attacker: string;
  /** In the order given. */
  defenders: string[];
}

/** `defenders` are all who defend anywhere. A model with places also gives those in space and on each planet. */
export interface RolesByPlace extends Roles {
  space?: string[];
  planets?: Record<string, string[]>;
}

/** The active player attacks and everyone else present defends, whoever holds the place. */
export function assignRoles(activePlayer: string, present: readonly string[]): Roles {
  const defenders = present.filter((player) => player !== activePlayer);
  if (!present.includes(activePlayer))
    fail("no_combat", [], "there is no combat: the active player has no forces here");
  if (defenders.length === 0) fail("no_combat", [], "there is no combat: only the active player has forces here");
  return { attacker: activePlayer, defenders };
}

/** The defender announces first, and doing so bars the attacker for that round. */
export const RETREAT_ORDER: readonly Role[] = ["defender", "attacker"];

/** The one side, if any, whose retreat stands this round. */
export function announceRetreat(wants: (role: Role) => boolean): Role | undefined {
  return RETREAT_ORDER.find(wants);
}
