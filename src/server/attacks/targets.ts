import { fail } from "../../core/errors.js";
import { afterFight, npcDefender, respawnIfDue } from "../map/npcs.js";
import { refuse } from "../problem.js";
import { iso } from "../time.js";
import type { Cast } from "../turn/open.js";
import { realmOf, type Turn } from "../turn/turn.js";
import type { Target } from "./fight.js";
import { defenceOf } from "./intel.js";

export interface Aim {
  target_type: "npc" | "player";
  target_id: string;
}

export const castOf = (player: string, { target_type, target_id }: Aim): Cast =>
  target_type === "npc" ? { players: [player], npcs: [target_id] } : { players: [player, target_id] };

export function targetOf(turn: Turn, player: string, { target_type: type, target_id: id }: Aim): Target {
  if (type === "player") {
    if (id === player) fail("invalid_value", ["target_id"], "is your own id");
    const realm = realmOf(turn, id, "target_id");
    return { type, id, realm, defender: defenceOf(turn, realm) };
  }
  const npc = turn.npcs.get(id) ?? refuse("not_found", "There is no such NPC.", "target_id");
  respawnIfDue(npc, turn.now);
  if (npc.defeated)
    refuse("target_unavailable", `It has been defeated, and returns at ${iso(npc.respawn_at ?? 0)}.`, "target_id");
  return { type, id, defender: npcDefender(turn.world.rules, npc), after: (report) => afterFight(turn, npc, report) };
}
