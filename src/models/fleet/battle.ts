// The rulebook: the steps of a round, in their order.
import { ROLES } from "../../core/roles.js";
import type { Battle, Fleet } from "./fleet.js";
import { recount } from "./fleet.js";
import type { FleetEvent, FleetRound, Volley } from "./report.js";
import { compositionsOf } from "./stats.js";
import { useAbilities } from "./steps/abilities.js";
import { directionOf, turnToMeet } from "./steps/aim.js";
import { announceRetreats, decide } from "./steps/ending.js";
import { changeFormations } from "./steps/formations.js";
import { addStacks, drain, tickTraits } from "./steps/traits.js";

/** Fights the next round. Without a `log` to write in, it records nothing. */
export function fightRound(battle: Battle, log?: FleetRound): void {
  const { attacker, defender, isEventful } = battle;
  battle.round++;
  attacker.round = battle.round;
  defender.round = battle.round;

  if (isEventful) {
    changeFormations(battle, log?.before);
    for (const role of ROLES) useAbilities(battle[role], log?.before);
  }
  const retreating = isEventful ? announceRetreats(battle, log?.before) : undefined;
  if (isEventful) {
    for (const role of ROLES) tickTraits(battle[role], log?.before);
    for (const role of ROLES) drain(battle[role], log?.before);
  }

  fireVolley(attacker, defender, log?.volleys);
  fireVolley(defender, attacker, log?.volleys);

  decide(battle, retreating);
  if (isEventful && !battle.result) addStacks(battle, log?.after);
}

function fireVolley(firer: Fleet, target: Fleet, volleys: Volley[] | undefined): void {
  if (firer.ships === 0 || target.ships === 0) return;
  const { ships, pool } = target;
  const attack = ++firer.attacks;
  const from = directionOf(firer);
  const direction = turnToMeet(target, from);
  const volley: Volley | undefined = volleys && {
    side: firer.role,
    attack,
    direction,
    turned_from: direction === from ? null : from,
    counter: 1,
    shots: [],
    passes: [],
    landed: 0,
    destroyed: 0,
  };
  firer.triggers.crit = firer.arithmetic.fire(firer, target, direction, volley);
  recount(target);
  firer.triggers.hit = target.pool < pool;
  firer.triggers.kill = target.ships < ships;
  if (!volley) return;
  volley.landed = pool - target.pool;
  volley.destroyed = ships - target.ships;
  volleys?.push(volley);
}

/** `fightRound`, with its account. */
export function recordRound(battle: Battle): FleetRound {
  const { attacker, defender } = battle;
  const [attacking, defending] = [compositionsOf(attacker), compositionsOf(defender)];
  const strength = { attacker: { ships: 0, hp: 0 }, defender: { ships: 0, hp: 0 } };
  const log: FleetRound = { round: battle.round + 1, before: [], volleys: [], after: [], strength };
  fightRound(battle, log);
  for (const role of ROLES) {
    const fleet = battle[role];
    strength[role] = { ships: fleet.ships, hp: fleet.pool };
    if (!battle.result) noteLost(fleet, role === "attacker" ? attacking : defending, log.after);
  }
  return log;
}

function noteLost(fleet: Fleet, before: ReturnType<typeof compositionsOf>, events: FleetEvent[]): void {
  const kept = before.length > 0 ? compositionsOf(fleet) : before;
  for (const bonus of before) {
    if (!kept.includes(bonus)) events.push({ side: fleet.role, event: "composition_lost", composition: bonus.name });
  }
}

/** Fights on to the end, or until `last` is fought, recording nothing. */
export function fightOn(battle: Battle, last = Number.POSITIVE_INFINITY): Battle {
  while (!battle.result && battle.round < last) fightRound(battle);
  return battle;
}
