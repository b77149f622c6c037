// What happens when an army's time comes.
import { CasusError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { attack } from "../attacks/fight.js";
import { inTheField } from "../attacks/sides.js";
import { homeTarget, npcTarget } from "../attacks/targets.js";
import type { Mission } from "../database/tables.js";
import { barOn } from "../diplomacy/standing.js";
import type { Homeward } from "../events/types.js";
import { iso } from "../time.js";
import { need } from "../turn/cast.js";
import type { Army, Realm, Turn } from "../turn/turn.js";
import { change, comeHome, turnHome } from "./homeward.js";
import { tellOf } from "./news.js";
import { objectionTo } from "./review.js";
import { besiegerOf, columnOf, guestsOf, ownerOf, reach } from "./roster.js";
import { batter, pitchCamp, stormCamp } from "./sieges.js";
import { travelMs } from "./travel.js";

/** Each army of a rally leaves from its own home, and keeps the pace that brings them all there together. */
export function arrivalOf({ world }: Turn, column: readonly Army[], departure: number): number {
  return departure + Math.max(...column.map(({ units, leg }) => travelMs(world, units, leg.from, leg.to)));
}

export function depart(turn: Turn, leader: Army): void {
  const column = columnOf(turn, leader);
  const ends_at = arrivalOf(turn, column, turn.now);
  for (const army of column) {
    const due_at = army === leader ? ends_at : null;
    change(turn, army, { state: "marching", leg: { ...army.leg, starts_at: turn.now, ends_at }, due_at });
    tellOf(turn, army, "march_started", { arrives_at: iso(ends_at) });
  }
}

/** Each gives the reason to go home, unless the army stays. */
const AT_A_HOME: Record<Mission, (turn: Turn, army: Army, host: Realm) => Homeward | undefined> = {
  attack(turn, army, host) {
    const { result } = attack(turn, "march", inTheField(turn, army), homeTarget(turn, host));
    return result === "victory" ? "done" : "beaten";
  },
  siege(turn, army, host) {
    if (host.besieged_by !== null) return "no_room";
    pitchCamp(turn, army, host);
    return undefined;
  },
  reinforce(turn, army, host) {
    if (guestsOf(turn, host).length >= LIMITS.partiesPerSide - 1) return "no_room";
    change(turn, army, { state: "stationed", due_at: null });
    tellOf(turn, army, "army_stationed", {});
    return undefined;
  },
  relieve(turn, army, host) {
    const besieger = besiegerOf(turn, host);
    if (!besieger) return "no_siege";
    const relief = inTheField(turn, army);
    // A treaty with the besieger holds for every army of the relief.
    for (const { realm, army: own = army } of relief.troops) {
      const barred = barOn(turn, realm, ownerOf(turn, besieger));
      if (barred) turnHome(turn, own, barred.code as Homeward, "leader_left");
    }
    if (army.state === "returning") return undefined;
    return stormCamp(turn, "relief", inTheField(turn, army), besieger).result === "victory" ? "done" : "beaten";
  },
};

function atAnNpc(turn: Turn, army: Army): Homeward {
  need(turn, { npcs: [army.target_id] });
  const npc = turn.npcs.get(army.target_id);
  const target = npc && npcTarget(turn, npc);
  if (!target) return "target_gone";
  return attack(turn, "march", inTheField(turn, army), target).result === "victory" ? "done" : "beaten";
}

function advance(turn: Turn, army: Army): Homeward | undefined {
  if (army.state === "gathering") return void depart(turn, army);
  if (army.target_type === "npc") return atAnNpc(turn, army);
  const host = reach(turn, army.target_id);
  if (!host) return "target_gone";
  if (army.state === "besieging") return void batter(turn, army, host);
  return AT_A_HOME[army.mission](turn, army, host);
}

export function fallDue(turn: Turn, army: Army): void {
  if (army.state === "returning") {
    comeHome(turn, army);
    return;
  }
  // Alliances and treaties turn armies back at once. This is for what a patch has forbidden since they left.
  let reason = objectionTo(turn, army);
  try {
    reason ??= advance(turn, army);
  } catch (error) {
    // The engine refuses before anything has changed. Every later army waits for this one, so it must not stay due.
    if (!(error instanceof CasusError)) throw error;
    reason = "cannot_fight";
  }
  if (reason) turnHome(turn, army, reason);
}
