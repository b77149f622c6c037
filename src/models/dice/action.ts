// The rules, as the list of their steps. Rolled battles, live play, replays and exact odds all run this list.
import {
  type Action,
  attacking,
  type Battle,
  defendersOf,
  isContested,
  planetPlaces,
  type Side,
  type Step,
} from "./battle.js";
import { canInvade } from "./outcome.js";
import type { StepName } from "./report.js";
import { type Setup, SPACE } from "./setup.js";
import { spaceCannonDefence, spaceCannonOffence } from "./steps/cannon.js";
import { allSides, capacityAfterCombat, capacityBeforeCombat } from "./steps/capacity.js";
import { afterHits, assignHits, barrage, endRound, rollDice, startCombat, startRound } from "./steps/combat.js";
import { bombardment, commitGroundForces, establishControl } from "./steps/invasion.js";
import { announceRetreats, retreat } from "./steps/retreat.js";
import { openWindow } from "./steps/windows.js";

const step = (name: StepName, run: (battle: Battle) => void): Step => ({ name, run });

export function tacticalAction(setup: Setup): Action {
  const steps = [
    step("activation", (battle) => openWindow(battle, allSides(battle), ["activation"])),
    ...(setup.place === "ground" ? [] : spaceBattle(setup)),
    ...(setup.place === "space" ? [] : invasion(setup)),
  ];
  return { setup, steps };
}

function spaceBattle(setup: Setup): Step[] {
  return [
    ...setup.players.map((_, who) => step("space_cannon_offence", (battle) => spaceCannonOffence(battle, who))),
    step("capacity", capacityBeforeCombat),
    ...defendersOf(setup).flatMap((defender) => [
      ...combat(attacking(defender, SPACE)),
      step("capacity", capacityAfterCombat),
    ]),
  ];
}

function invasion(setup: Setup): Step[] {
  const places = planetPlaces(setup);
  const meetings = places.flatMap((place) => defendersOf(setup).map((defender) => attacking(defender, place)));
  const steps = [
    step("start_of_invasion", (battle) => openWindow(battle, allSides(battle), ["start_of_invasion"])),
    step("bombardment", bombardment),
    step("commit_ground_forces", commitGroundForces),
    ...meetings.map(({ foe, place }) => step("space_cannon_defence", (it) => spaceCannonDefence(it, foe, place))),
    ...meetings.flatMap(combat),
    ...places.map((place) => step("establish_control", (battle) => establishControl(battle, place))),
  ];
  return [step("start_of_invasion", (battle) => skipUnless(battle, canInvade(battle), steps)), ...steps];
}

function combat(attacker: Side): Step[] {
  type Rule = (battle: Battle, attacker: Side) => void;
  const always = (name: StepName, rule: Rule): Step => ({ name, combat: attacker, run: (it) => rule(it, attacker) });
  const contested = (name: StepName, rule: Rule) =>
    always(name, (it) => isContested(it, attacker) && rule(it, attacker));
  const inSpace = (...steps: Step[]) => (attacker.place === SPACE ? steps : []);

  const round: Step[] = [
    always("start_of_round", startRound),
    ...inSpace(contested("barrage", barrage), contested("announce_retreats", announceRetreats)),
    contested("roll_dice", rollDice),
    always("assign_hits", assignHits),
    always("assign_hits", afterHits),
    ...inSpace(always("retreat", retreat)),
    always("end_of_round", (battle) => {
      if (endRound(battle, attacker)) battle.next -= round.length;
    }),
  ];
  const start = always("start_of_combat", (battle) => {
    startCombat(battle, attacker);
    skipUnless(battle, battle.round > 0, round);
  });
  return [start, ...round];
}

function skipUnless(battle: Battle, goesOn: boolean, following: readonly Step[]): void {
  if (!goesOn) battle.next += following.length;
}
