import { at, sum } from "../../../core/lists.js";
import { countsInOrder } from "../../../core/scenario.js";
import {
  across,
  add,
  attacking,
  type Battle,
  defendersOf,
  firstSlot,
  forceOf,
  here,
  named,
  noUnits,
  planetPlaces,
  playerOf,
  type Side,
  stands,
} from "../battle.js";
import { chooseUnits } from "../choices.js";
import { isShielded } from "../clauses.js";
import { blowOn, land, lose } from "../hits.js";
import { ATTACKER, type Setup, SPACE } from "../setup.js";
import { combatants, fire, volleyOf } from "../volley.js";
import { hasLanded } from "./cannon.js";

const FLEET = attacking(1, SPACE);

/** The attacker's side of a planet, against the first defender with ground forces there, or else with anything. */
export function invading(battle: Battle, place: number): Side {
  const sides = defendersOf(battle.setup).map((foe) => attacking(foe, place));
  const held = sides.find((side) => stands(battle, across(side)));
  return held ?? sides.find((side) => here(battle, across(side)).some(Boolean)) ?? at(sides, 0);
}

/** The most of each unit that the scenario sends to a planet. Where it says nothing, all go to one. */
export function planned({ setup }: Battle, key: "landing" | "bombardment", place: number): number[] | undefined {
  const { planets, tables } = setup;
  if (planets.some((planet) => planet[key])) return countsInOrder(tables.units, at(planets, place - 1)[key] ?? {});
  return place === mainTarget(setup) ? undefined : noUnits(setup);
}

/** The first planet with a landing planned, or else the first where a defender has units, or else the first. */
function mainTarget({ planets, players, tables }: Setup): number {
  const types = tables.units.length;
  const isHeld = (place: number) =>
    players.some(({ count }, who) => who !== ATTACKER && count.slice(place * types, (place + 1) * types).some(Boolean));
  const chosen = planets.findIndex(({ landing = {} }) => Object.keys(landing).length > 0) + 1;
  return chosen || planets.findIndex((_, i) => isHeld(i + 1)) + 1 || 1;
}

/** Each ship is given its planet before any rolls. Dice that effects add in all go to the first planet. */
export function bombardment(battle: Battle): void {
  const idle = combatants(battle, FLEET);
  const runs = planetPlaces(battle.setup).flatMap((place) => {
    const side = invading(battle, place);
    if (!stands(battle, across(side))) return [];
    const order = volleyOf(battle, side, "bombardment", idle, false).groups.flatMap(({ unit }) => unit ?? []);
    if (order.length === 0) return [];
    if (defendersOf(battle.setup).some((foe) => isShielded(battle, across(attacking(foe, place))))) {
      battle.clerk?.note(battle, across(side), { type: "shielded" });
      return [];
    }
    const plan = planned(battle, "bombardment", place);
    const ships = chooseUnits(battle, side, {
      kind: "bombard",
      from: idle,
      order,
      count: sum(idle),
      optional: true,
      plan,
    });
    for (const unit of order) add(idle, unit, -at(ships, unit));
    return sum(ships) > 0 ? [{ side, ships }] : [];
  });
  for (const [i, { side, ships }] of runs.entries()) {
    const hits = fire(battle, side, volleyOf(battle, side, "bombardment", ships, i === 0));
    land(battle, [blowOn(battle, across(side), "bombardment", hits)]);
  }
}

/** Undamaged units land first. Those that the scenario puts on a defender's planet count as landed. */
export function commitGroundForces(battle: Battle): void {
  const { count, damaged } = forceOf(battle, FLEET);
  const order = playerOf(battle, FLEET).troops;
  for (const place of planetPlaces(battle.setup)) {
    const side = invading(battle, place);
    const from = here(battle, FLEET);
    const plan = planned(battle, "landing", place);
    const troops = chooseUnits(battle, side, { kind: "land", from, order, count: sum(from), optional: true, plan });
    const wasOwn = stands(battle, side) && !here(battle, across(side)).some(Boolean);
    for (const unit of order) {
      const slot = firstSlot(battle, side) + unit;
      add(count, unit, -at(troops, unit));
      add(count, slot, at(troops, unit));
      const hurt = Math.max(0, at(damaged, unit) - at(count, unit));
      add(damaged, unit, -hurt);
      add(damaged, slot, hurt);
    }
    if (sum(troops) > 0) battle.clerk?.note(battle, side, { type: "land", units: named(battle.setup, troops) });
    if (stands(battle, side) && !wasOwn) battle.invaded |= 1 << place;
  }
}

export function isTaken(battle: Battle, place: number): boolean {
  const side = invading(battle, place);
  return hasLanded(battle, place) && stands(battle, side) && !stands(battle, across(side));
}

/** The attacker takes a planet where a ground force survives, and the structures there are destroyed. */
export function establishControl(battle: Battle, place: number): void {
  if (!isTaken(battle, place)) return;
  const taker = invading(battle, place);
  for (const who of defendersOf(battle.setup)) {
    const side = { who, foe: ATTACKER, place };
    lose(battle, side, here(battle, side), "control");
  }
  battle.clerk?.note(battle, taker, { type: "control" });
}
