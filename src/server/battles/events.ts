import type { Result } from "../../core/report/envelope.js";
import { ROLES, type Role } from "../../core/roles.js";
import type { EventData } from "../events/types.js";
import { type Turn, tell } from "../turn/turn.js";
import type { Battle, Ending } from "./tables.js";

/** Both players get each of these, so none holds anything that is one side's alone. */
export interface BattleEvents {
  battle_challenged: { battle_id: string; attacker_id: string; defender_id: string };
  battle_started: { battle_id: string; seed_hash: string | null };
  battle_round: { battle_id: string; round: number };
  battle_waiting: { battle_id: string; waiting_for: Role; decider_id: string; due_at: string };
  battle_resigned: { battle_id: string; role: Role };
  /** `result` is for the attacker. */
  battle_ended: { battle_id: string; status: Ending; result: Result | null; seed: string | null };
}

export function tellBoth<Type extends keyof BattleEvents>(
  turn: Turn,
  battle: Battle,
  type: Type,
  data: Omit<BattleEvents[Type], "battle_id">,
  at = turn.now,
): void {
  const whole = { battle_id: battle.id, ...data } as EventData[Type];
  for (const role of ROLES) tell(turn, battle[`${role}_id`], type, whole, at);
}
