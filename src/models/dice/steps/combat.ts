// The steps of a round, in space and on the ground. Each takes the attacker's side of the combat.
import { across, type Battle, bothSides, forceOf, isContested, type Side } from "../battle.js";
import { expire } from "../clauses.js";
import { blowOn, land } from "../hits.js";
import { resultBetween } from "../outcome.js";
import type { RollKind } from "../stats.js";
import { combatants, fire, volleyOf } from "../volley.js";
import { breakStalemate } from "./stalemate.js";
import { openWindow } from "./windows.js";

/** There is no combat unless both sides are there. */
export function startCombat(battle: Battle, attacker: Side): void {
  if (isContested(battle, attacker)) nextRound(battle);
}

/** The start of a combat and of its first round share one window. */
export function startRound(battle: Battle, attacker: Side): void {
  openWindow(
    battle,
    bothSides(attacker),
    battle.round === 1 ? ["start_of_combat", "start_of_round"] : ["start_of_round"],
  );
}

export function rollFor(battle: Battle, side: Side, kind: RollKind): number {
  return fire(battle, side, volleyOf(battle, side, kind, combatants(battle, side)));
}

/** The attacker rolls first, but nothing is lost in between. */
export function rollDice(battle: Battle, attacker: Side, kind: RollKind = "combat"): void {
  const onDefender = rollFor(battle, attacker, kind);
  battle.hits = [rollFor(battle, across(attacker), kind), onDefender];
}

function landHits(battle: Battle, attacker: Side, kind: RollKind): void {
  const [onAttacker, onDefender] = battle.hits;
  if (onAttacker + onDefender === 0) return;
  battle.hits = [0, 0];
  land(battle, [blowOn(battle, attacker, kind, onAttacker), blowOn(battle, across(attacker), kind, onDefender)]);
}

export function barrage(battle: Battle, attacker: Side): void {
  if (battle.round > 1) return;
  rollDice(battle, attacker, "barrage");
  landHits(battle, attacker, "barrage");
}

export const assignHits = (battle: Battle, attacker: Side): void => landHits(battle, attacker, "combat");

export const afterHits = (battle: Battle, attacker: Side): void =>
  openWindow(battle, bothSides(attacker), ["after_hits"]);

/** Says whether there is another round. */
export function endRound(battle: Battle, attacker: Side): boolean {
  const sides = bothSides(attacker);
  openWindow(battle, sides, ["end_of_round"]);
  for (const side of sides) {
    expire(battle, side, "round");
    forceOf(battle, side).sustained.fill(0);
  }
  if (isContested(battle, attacker)) breakStalemate(battle, attacker);
  if (isContested(battle, attacker)) return nextRound(battle);

  for (const side of sides) expire(battle, side, "combat");
  battle.clerk?.note(battle, attacker, { type: "end", result: resultBetween(battle, attacker) });
  battle.round = 0;
  return false;
}

/** Past the last round that is asked about, the action stops where it stands, with its combat still on. */
function nextRound(battle: Battle): boolean {
  const { lastRound, steps } = battle.action;
  if (battle.round++ !== lastRound) return true;
  battle.next = steps.length;
  return false;
}
