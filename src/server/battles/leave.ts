import type { Turn } from "../turn/turn.js";
import { resign } from "./course.js";
import { end } from "./ending.js";
import { holdOpenBattles, saveBattle } from "./store.js";

/** For an account that is being deleted. It runs no engine, so no battle can stand in the way of a deletion. */
export async function leaveBattles(turn: Turn, player: string): Promise<void> {
  for (const battle of await holdOpenBattles(turn, player)) {
    const role = battle.attacker_id === player ? "attacker" : "defender";
    if (battle.status === "active") resign(turn, battle, role);
    else end(turn, battle, role === "attacker" ? "withdrawn" : "declined");
    await saveBattle(turn, battle);
  }
}
