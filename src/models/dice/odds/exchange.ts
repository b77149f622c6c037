// A shortcut through the rolling and assigning of a round, by the same rules. Where a side's losses do nothing to its
// enemy but use up its cards, each side's are worked out alone, once, and the round's outcomes are all their pairs.
import { at } from "../../../core/lists.js";
import type { ByRole } from "../../../core/roles.js";
import { across, type Battle, bothSides, forceOf, isContested, playerOf, type Side } from "../battle.js";
import { fitsPlace, fitsRoll, hasUse } from "../clauses.js";
import { blowOn, land, undamaged } from "../hits.js";
import { ATTACKER, type Setup } from "../setup.js";
import { rollFor } from "../steps/combat.js";
import type { Clause } from "../tables.js";
import { include, type Spread } from "./spread.js";
import type { Frame, State, States } from "./states.js";
import type { Ways } from "./ways.js";

export interface Exchange {
  readonly frame: Frame;
  /** In each, any of the attacker's forces goes with any of the defender's. */
  readonly blocks: readonly ByRole<Spread>[];
}

/** By card, the uses that the enemy spends in answer to a side's losses. `key` is empty if there are none. */
interface Spending {
  readonly spent: readonly number[];
  readonly key: string;
}

type Loss = Spending & { readonly force: number };
type Group = Spending & { readonly forces: Spread };

/** A side's hits, and its force once it has paid for its rerolls. */
interface Roll {
  readonly force: number;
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
  if (clause.at === "after_enemy_sustain") return clause.needs !== undefined || isPlayedAtHits(battle, side, clause);
  return clause.at === "after_loss" || (clause.at === "after_roll" && clause.enemy);
}

/** Whether a clause shares its uses with one that its owner might play against the hits of the same round. */
function isPlayedAtHits(battle: Battle, side: Side, { card }: Clause): boolean {
  return card !== undefined && playerOf(battle, side).clauses.some((it) => it.card === card && it.at === "before_hits");
}

/** Whether a player's combat dice may change with the enemy's force. */
function watchesEnemy({ players }: Setup, who: number): boolean {
  const isTurned = ({ enemy, rolls, remove }: Clause) =>
    enemy && (rolls?.includes("combat") || remove?.includes("combat"));
  const hasMeddler = players.some(({ clauses }, other) => other !== who && clauses.some(isTurned));
  return hasMeddler || at(players, who).stats.some(({ combat }) => combat?.per_enemy !== undefined);
}

/** Makes the function that gives a side's roll in a state. */
function rollers(setup: Setup, states: States, ways: Ways) {
  const watches = setup.players.map((_, who) => watchesEnemy(setup, who));
  const byForce = new Map<string, Roll>();
  return (state: State, side: Side): Roll => {
    const [own, enemy] = side.who === ATTACKER ? [state.attacker, state.defender] : [state.defender, state.attacker];
    const key = `${side.who} ${side.foe} ${side.place} ${own} ${watches[side.who] && enemy}`;
    let roll = byForce.get(key);
    if (!roll) {
      const battle = states.load(state);
      const hits = ways.spreadOf(() => rollFor(battle, side, "combat"));
      roll = { hits, force: states.forceNumber(side.who, forceOf(battle, side)) };
      byForce.set(key, roll);
    }
    return roll;
  };
}

/** Makes the function that gives what a roll leaves of a side, in groups that leave its enemy the same uses. */
function casualties(setup: Setup, states: States) {
  const strikes = setup.players.map(({ clauses }) => clauses.some((it) => it.at === "after_enemy_sustain"));
  const byForce = new Map<string, Loss[]>();

  function lossOf(state: State, side: Side, hits: number): Loss {
    const battle = states.load(state);
    land(battle, [blowOn(battle, side, "combat", hits)]);
    const before = states.force(side.foe, side.who === ATTACKER ? state.defender : state.attacker).uses;
    const spent = forceOf(battle, across(side)).uses.map((left, card) => at(before, card) - left);
    return {
      force: states.forceNumber(side.who, forceOf(battle, side)),
      spent,
      key: spent.some(Boolean) ? spent.join() : "",
    };
  }

  return (state: State, side: Side, hits: Spread): Group[] => {
    const [own, enemy] = side.who === ATTACKER ? [state.attacker, state.defender] : [state.defender, state.attacker];
    const key = `${side.who} ${side.foe} ${side.place} ${own} ${strikes[side.foe] && states.force(side.foe, enemy).uses}`;
    const byHits = byForce.get(key) ?? [];
    if (byHits.length === 0) byForce.set(key, byHits);
    const groups: Group[] = [];
    for (let i = 0; i < hits.to.length; i++) {
      const count = hits.to[i] as number;
      byHits[count] ??= lossOf(state, side, count);
      const loss = byHits[count];
      if (groups.at(-1)?.key !== loss.key)
        groups.push({ key: loss.key, spent: loss.spent, forces: { to: [], chances: [] } });
      include(at(groups, groups.length - 1).forces, loss.force, hits.chances[i] as number);
    }
    return groups;
  };
}

/** Makes the function that gives a state's exchange, or undefined where the shortcut does not hold. */
export function exchanges(setup: Setup, states: States, ways: Ways) {
  const rollOf = rollers(setup, states, ways);
  const lossesOf = casualties(setup, states);

  function paying(who: number, { to, chances }: Spread, { key, spent }: Group): Spread {
    if (key === "") return { to, chances };
    const paid = to.map((number) => {
      const force = states.force(who, number);
      return states.forceNumber(who, { ...force, uses: force.uses.map((left, card) => left - at(spent, card)) });
    });
    return { to: paid, chances };
  }

  return (state: State, battle: Battle, attacker: Side): Exchange | undefined => {
    const isEntangled = (side: Side) => playerOf(battle, side).clauses.some((it) => entangles(battle, side, it));
    if (!isContested(battle, attacker) || bothSides(attacker).some(isEntangled)) return undefined;
    const defender = across(attacker);
    const [ourRoll, theirRoll] = [rollOf(state, attacker), rollOf(state, defender)];
    const rolled = { frame: state.frame, attacker: ourRoll.force, defender: theirRoll.force };
    const blocks: ByRole<Spread>[] = [];
    const theirLosses = lossesOf(rolled, defender, ourRoll.hits);
    for (const ours of lossesOf(rolled, attacker, theirRoll.hits)) {
      for (const theirs of theirLosses) {
        blocks.push({
          attacker: paying(attacker.who, ours.forces, theirs),
          defender: paying(defender.who, theirs.forces, ours),
        });
      }
    }
    return { frame: states.frameOf({ ...state.frame, next: state.frame.next + STEPS_TAKEN }), blocks };
  };
}
