import { at } from "../../../core/lists.js";
import {
  across,
  attacking,
  type Battle,
  defendersOf,
  everywhere,
  forceOf,
  here,
  playerOf,
  type Side,
  stands,
} from "../battle.js";
import { chooseOne } from "../choices.js";
import { blowOn, land } from "../hits.js";
import { ATTACKER, SPACE } from "../setup.js";
import { fire, type Volley, volleyOf } from "../volley.js";

/** Every cannon that a side has in the system, and those next to it that reach. */
export function offenceVolley(battle: Battle, side: Side): Volley {
  const { setup } = battle;
  const { stats, adjacent } = playerOf(battle, side);
  const shooters = everywhere(setup, forceOf(battle, side).count).map((count, unit) =>
    adjacent && at(stats, unit).deep_cannon ? count + (adjacent[at(setup.tables.units, unit)] ?? 0) : count,
  );
  return volleyOf(battle, side, "cannon", shooters);
}

export const defenceVolley = (battle: Battle, side: Side): Volley =>
  volleyOf(battle, side, "cannon", here(battle, side));

function shoot(battle: Battle, side: Side, volley: Volley): void {
  const hits = fire(battle, side, volley);
  if (hits > 0) land(battle, [blowOn(battle, across(side), "cannon", hits)]);
}

/** The attacker aims at one player with ships, and everyone else at the attacker. */
export function spaceCannonOffence(battle: Battle, who: number): void {
  const foes = who === ATTACKER ? defendersOf(battle.setup) : [ATTACKER];
  const aims = foes
    .map((foe) => ({ who, foe, place: SPACE }))
    .filter((side) => stands(battle, across(side)))
    .map((side) => ({ side, volley: offenceVolley(battle, side) }))
    .filter(({ volley }) => volley.groups.length > 0);
  if (!aims[0]) return;
  const names = aims.map(({ side }) => playerOf(battle, across(side)).name);
  const { side, volley } = at(aims, chooseOne(battle, aims[0].side, "target", names));
  shoot(battle, side, volley);
}

/** Cannons on a planet fire at the forces that landed there, even with no garrison left. */
export function spaceCannonDefence(battle: Battle, defender: number, place: number): void {
  const side = across(attacking(defender, place));
  const isThere = here(battle, side).some(Boolean);
  if (isThere && hasLanded(battle, place) && stands(battle, across(side)))
    shoot(battle, side, defenceVolley(battle, side));
}

export const hasLanded = ({ invaded }: Battle, place: number): boolean => (invaded & (1 << place)) !== 0;
