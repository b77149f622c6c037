import { fail } from "../../core/errors.js";
import { at } from "../../core/lists.js";
import { assignRoles, type RolesByPlace } from "../../core/roles.js";
import { across, attacking, type Battle, defendersOf, everywhere, here, planetPlaces, stands } from "./battle.js";
import { ATTACKER, SPACE } from "./setup.js";
import { offenceVolley } from "./steps/cannon.js";
import { planned } from "./steps/invasion.js";

/** Whether the attacker has ships in space, or ground forces on a planet or free to land there. */
function isAttacked(battle: Battle, place: number): boolean {
  const { setup } = battle;
  if (setup.place === (place === SPACE ? "ground" : "space")) return false;
  if (stands(battle, attacking(1, place))) return true;
  if (place === SPACE) return false;
  const aboard = here(battle, attacking(1, SPACE));
  const plan = setup.planets.some(({ landing }) => landing) ? planned(battle, "landing", place) : undefined;
  return at(setup.players, ATTACKER).troops.some((unit) => aboard[unit] && plan?.[unit] !== 0);
}

function defendersAt(battle: Battle, place: number): string[] {
  const { setup } = battle;
  const present = defendersOf(setup).filter((foe) => stands(battle, across(attacking(foe, place))));
  return isAttacked(battle, place) ? present.map((who) => at(setup.players, who).name) : [];
}

/** The roles as a battle begins. Ships meet in space, and ground forces on a planet; a structure alone defends nothing. */
export function rolesOf(battle: Battle): Required<RolesByPlace> {
  const { players, planets } = battle.setup;
  const space = defendersAt(battle, SPACE);
  const ground = planets.map(({ name }, i): [string, string[]] => [name, defendersAt(battle, i + 1)]);
  const met = new Set([...space, ...ground.flatMap(([, defenders]) => defenders)]);
  if (met.size === 0) fail("no_combat", [], "there is no combat: the active player's forces meet nobody's");
  const active = at(players, ATTACKER).name;
  const present = players.map(({ name }) => name).filter((name) => name === active || met.has(name));
  return { ...assignRoles(active, present), space, planets: Object.fromEntries(ground) };
}

/** Refuses an action in which nothing could happen: no combat, and no fire from cannons or at a garrison either. */
export function checkHostilities(battle: Battle): void {
  const { setup } = battle;
  const { stats, count } = at(setup.players, ATTACKER);
  const canBombard = everywhere(setup, count).some((n, unit) => n > 0 && at(stats, unit).bombardment);
  const isUnderFire = defendersOf(setup).some((foe) => {
    const side = attacking(foe, SPACE);
    const cannons = [side, across(side)].some((it) => offenceVolley(battle, it).groups.length > 0);
    return cannons || (canBombard && planetPlaces(setup).some((place) => stands(battle, across({ ...side, place }))));
  });
  if (!isUnderFire) rolesOf(battle);
}
