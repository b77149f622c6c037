import type { Counts } from "../../core/input/fields.js";
import type { Role } from "../../core/roles.js";
import type { BattleEvents } from "../battles/events.js";
import type { TargetType } from "../database/tables.js";

/** What each type of event says. Other players appear by id alone, so a deleted account leaves no name behind. */
export interface EventData extends BattleEvents {
  player_created: { external_id: string | null };
  player_deleted: Record<string, never>;
  granted: { grant_id: string; units: Counts; resources: Counts };
  training_done: { order_id: string; unit: string; count: number };
  research_done: { research: string };
  modifier_ended: { source: string; key: string };
  combat: {
    combat_log_id: string;
    role: Role;
    /** For the attacker. */
    result: "victory" | "defeat";
    attacker_id: string;
    target_type: TargetType;
    target_id: string;
  };
  floor_cleared: { floor: number; title: string | null };
}

/** An event as a stream sends it. */
export type GameEvent = {
  [Type in keyof EventData]: { type: Type; at: string; player_id: string } & EventData[Type];
}[keyof EventData];
