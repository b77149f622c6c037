// A shortcut through the rolling and assigning of a round, by the same rules. Where neither side's hits set anything off
// on the other, each side's losses are worked out alone, once, and the round's outcomes are all their pairs.
import { at } from "../../../core/lists.js";
import { across, type Battle, bothSides, forceOf, isContested, lineOf, playerOf, type Side } from "../battle.js";
import { fitsPlace, fitsRoll, hasUse } from "../clauses.js";
import { blowOn, canDestroy, land, undamaged } from "../hits.js";
import { ATTACKER, type Setup } from "../setup.js";
import { rollFor } from "../steps/combat.js";
import type { Clause } from "../tables.js";
import type { Frame, State, States } from "./states.js";
import type { Ways } from "./ways.js";

/** Some numbered things, each with its chance. */
export interface Spread {
  readonly to: number[];
  readonly chances: number[];
}

export interface Exchange {
  readonly frame: Frame;
  readonly attacker: Spread;
  readonly defender: Spread;
}

/** A side's hits, and its force once it has paid for its rerolls. */
interface Roll {
  force: number;
  readonly hits: Spread;
}

/** `roll_dice` and the `assign_hits` that follows it. */
const STEPS_TAKEN = 2;

/** Whether a clause makes what one side does with its dice or its hits depend on the other's dice or state. */
function entangles(battle: Battle, side: Side, clause: Clause): boolean {
  if (!fitsPlace(clause, side.place) || !fitsRoll(clause, "combat")) return false;
  if (clause.aim_first || clause.finish_off || (clause.needs?.shield && clause.at !== "start_of_round")) return true;
  if (!hasUse(battle, side, clause)) return false;
  if (clause.at === "after_sustain") return undamaged(battle, side).some(Boolean);
  if (clause.at !== "after_enemy_sustain")
    return clause.at === "after_loss" || (clause.at === "after_roll" && clause.enemy);
  const enemy = across(side);
  const able = undamaged(battle, enemy);
  return lineOf(battle, enemy).some((unit) => able[unit] && canDestroy(battle, enemy, clause, unit));
}

/** Whether a player's combat dice may change with the enemy's force. */
function watchesEnemy({ players }: Setup, who: number): boolean {
  const isTurned = ({ enemy, rolls, remove }: Clause) =>
    enemy && (rolls?.includes("combat") || remove?.includes("combat"));
  const hasMeddler = players.some(({ clauses }, other) => other !== who && clauses.some(isTurned));
  return hasMeddler || at(players, who).stats.some(({ combat }) => combat?.per_enemy !== undefined);
}

/** Makes the function that gives a state's exchange, or undefined where the shortcut does not hold. */
export function exchanges(setup: Setup, states: States, ways: Ways) {
  const watches = setup.players.map((_, who) => watchesEnemy(setup, who));
  const rolls = new Map<string, Roll>();
  const losses = new Map<string, number[]>();

  function rollOf(state: State, side: Side): Roll {
    const [own, enemy] = side.who === ATTACKER ? [state.attacker, state.defender] : [state.defender, state.attacker];
    const key = `${side.who} ${side.foe} ${side.place} ${own} ${watches[side.who] && enemy}`;
    const known = rolls.get(key);
    if (known) return known;
    const roll: Roll = { force: -1, hits: { to: [], chances: [] } };
    const run = () => {
      const battle = states.load(state);
      const hits = rollFor(battle, side, "combat");
      if (roll.force < 0) roll.force = states.forceNumber(side.who, forceOf(battle, side));
      return hits;
    };
    ways.each(run, (hits, chance) => include(roll.hits, hits, chance));
    rolls.set(key, roll);
    return roll;
  }

  function lossesOf(state: State, side: Side, force: number, hits: Spread): Spread {
    const key = `${side.who} ${side.place} ${force}`;
    const byHits = losses.get(key) ?? [];
    losses.set(key, byHits);
    const spread: Spread = { to: [], chances: [] };
    for (const [i, count] of hits.to.entries()) {
      if (byHits[count] === undefined) {
        const battle = states.load(
          side.who === ATTACKER ? { ...state, attacker: force } : { ...state, defender: force },
        );
        land(battle, [blowOn(battle, side, "combat", count)]);
        byHits[count] = states.forceNumber(side.who, forceOf(battle, side));
      }
      include(spread, byHits[count], at(hits.chances, i));
    }
    return spread;
  }

  return (state: State, battle: Battle, attacker: Side): Exchange | undefined => {
    const isEntangled = (side: Side) => playerOf(battle, side).clauses.some((it) => entangles(battle, side, it));
    if (!isContested(battle, attacker) || bothSides(attacker).some(isEntangled)) return undefined;
    const defender = across(attacker);
    const [ours, theirs] = [rollOf(state, attacker), rollOf(state, defender)];
    return {
      frame: states.frameOf({ ...state.frame, next: state.frame.next + STEPS_TAKEN }),
      attacker: lossesOf(state, attacker, ours.force, theirs.hits),
      defender: lossesOf(state, defender, theirs.force, ours.hits),
    };
  };
}

/** Neighbours are often the same, as when more hits can destroy no more, and are then kept as one. */
export function include({ to, chances }: Spread, item: number, chance: number): void {
  const last = to.length - 1;
  if (last >= 0 && to[last] === item) (chances[last] as number) += chance;
  else {
    to.push(item);
    chances.push(chance);
  }
}
