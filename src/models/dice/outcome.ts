// Who has won, read from where the units stand.

import { at } from "../../core/lists.js";
import type { Result } from "../../core/report/envelope.js";
import {
  across,
  add,
  attacking,
  type Battle,
  bothSides,
  defendersOf,
  forceOf,
  noUnits,
  planetPlaces,
  playerOf,
  type Side,
  stands,
} from "./battle.js";
import { SPACE } from "./setup.js";

/** The side that is left wins, so a retreat loses. Leaving by an effect is a draw. */
export function resultBetween(battle: Battle, attacker: Side): Result {
  const withdrew = bothSides(attacker).some((side) => forceOf(battle, side).presence === "withdrew");
  if (attacker.place === SPACE && withdrew) return "draw";
  if (hasLasted(battle, across(attacker))) return "defeat";
  return hasLasted(battle, attacker) ? "victory" : "draw";
}

/** A combat is won before the winner removes its excess cargo, even if that is all it has. */
function hasLasted(battle: Battle, side: Side): boolean {
  return stands(battle, side) || (side.place === SPACE && forceOf(battle, side).presence === "stranded");
}

function worst(results: readonly Result[]): Result {
  return results.includes("defeat") ? "defeat" : results.includes("draw") ? "draw" : "victory";
}

function resultIn(battle: Battle, place: number): Result {
  return worst(defendersOf(battle.setup).map((foe) => resultBetween(battle, attacking(foe, place))));
}

function cameWithShips(battle: Battle): boolean {
  const { ships, count } = playerOf(battle, attacking(1, SPACE));
  return ships.some((unit) => count[unit]);
}

/** An attacker invades from a space area that it holds. One that brought no ships needs only that nobody else has any. */
export function canInvade(battle: Battle): boolean {
  if (battle.setup.place === "ground") return true;
  const isBlocked = defendersOf(battle.setup).some((foe) => stands(battle, across(attacking(foe, SPACE))));
  return !isBlocked && (stands(battle, attacking(1, SPACE)) || !cameWithShips(battle));
}

/** The attacker's worst result in the places that it fought for. */
export function resultOf(battle: Battle): Result {
  const { setup } = battle;
  const invaded = planetPlaces(setup).filter((place) => battle.invaded & (1 << place));
  const worstIn = (places: readonly number[]) => worst(places.map((place) => resultIn(battle, place)));
  if (invaded.length === 0) return worstIn(setup.place === "ground" ? planetPlaces(setup) : [SPACE]);
  return worstIn(setup.place === "system" && cameWithShips(battle) ? [SPACE, ...invaded] : invaded);
}

/** By unit, what some players still have, in the system or gone from it, and what they have lost. */
export function fortunesOf({ setup, forces }: Battle, players: readonly number[]): { left: number[]; lost: number[] } {
  const [left, lost] = [noUnits(setup), noUnits(setup)];
  for (const who of players) {
    const { count, gained } = at(forces, who);
    const before = at(setup.players, who).count;
    for (let slot = 0; slot < count.length; slot++) {
      add(left, slot % left.length, count[slot] as number);
      add(lost, slot % left.length, (before[slot] as number) + (gained[slot] ?? 0) - (count[slot] as number));
    }
  }
  return { left, lost };
}
