import { fail } from "../../core/errors.js";
import { disbandFallen } from "../armies/homeward.js";
import { guestsOf, heroesAtHome } from "../armies/roster.js";
import { fortsOf } from "../defence/posture.js";
import { afterFight, npcDefender, respawnIfDue } from "../map/npcs.js";
import { refuse } from "../problem.js";
import { iso } from "../time.js";
import type { Cast } from "../turn/cast.js";
import { type Army, type Npc, type Realm, realmOf, type Turn } from "../turn/turn.js";
import type { Target } from "./fight.js";
import { inTheField, lineUp, type Side, troopsOf } from "./sides.js";

export interface Aim {
  target_type: "npc" | "player";
  target_id: string;
}

export const castOf = (player: string, { target_type, target_id }: Aim): Cast =>
  target_type === "npc" ? { players: [player], npcs: [target_id] } : { players: [player], sites: [target_id] };

/** A player's home, with its walls and its allies' reinforcements. Accumulators and training queues are no part of it. */
export function homeTarget(turn: Turn, realm: Realm): Target {
  const guests = guestsOf(turn, realm);
  const defenders: Side = {
    troops: [{ realm, units: realm.units }, ...troopsOf(turn, guests)],
    stance: realm.stance,
    heroes: heroesAtHome(turn, realm),
  };
  const { side, troops } = lineUp(turn, defenders, "defender");
  const defender = { ...side, ...fortsOf(turn.world, realm), resources: realm.resources };
  return { type: "player", id: realm.id, tile: realm, defender, troops, after: () => disbandFallen(turn, guests) };
}

/** The armies that besiege a home. They have no walls, and nothing to plunder. */
export function campTarget(turn: Turn, besieger: Army): Target {
  const { side: defender, troops } = lineUp(turn, inTheField(turn, besieger), "defender");
  return { type: "player", id: besieger.player_id, tile: besieger.leg.to, defender, troops };
}

/** As it will stand at a time, if nobody else fights it first. Undefined while it is defeated. */
export function npcTarget(turn: Turn, npc: Npc, time = turn.now): Target | undefined {
  const then = { ...npc };
  respawnIfDue(then, time);
  if (then.defeated) return undefined;
  const after: Target["after"] = (report) => afterFight(turn, Object.assign(npc, then), report);
  return { type: "npc", id: npc.id, tile: npc, defender: npcDefender(turn.world.rules, then), troops: [], after };
}

/** The player or the NPC that a request names. */
export function placeOf(turn: Turn, player: string, { target_type, target_id: id }: Aim): Realm | Npc {
  if (target_type === "npc") return turn.npcs.get(id) ?? refuse("not_found", "There is no such NPC.", "target_id");
  if (id === player) fail("invalid_value", ["target_id"], "is your own id");
  return realmOf(turn, id, "target_id");
}

export const isNpc = (place: Realm | Npc): place is Npc => "kind" in place;

export function targetAt(turn: Turn, place: Realm | Npc, time = turn.now): Target {
  if (!isNpc(place)) return homeTarget(turn, place);
  return (
    npcTarget(turn, place, time) ??
    refuse("target_unavailable", `It has been defeated, and returns at ${iso(place.respawn_at ?? 0)}.`, "target_id")
  );
}
