import type { Counts } from "../../core/input/fields.js";
import type { Role } from "../../core/roles.js";
import type { BattleEvents } from "../battles/events.js";
import type { CombatKind, Mission, TargetType } from "../database/tables.js";

/** Why an army is on its way home. */
export type Homeward =
  | "done"
  | "recalled"
  | "beaten"
  | "leader_left"
  | "target_gone"
  | "no_room"
  | "no_siege"
  | "cannot_fight"
  | "not_allied"
  | "at_peace"
  | "protected"
  | "attacks_off";

/** Events about an army go to its owner, and to the player that it concerns. */
export interface AboutArmy {
  army_id: string;
  owner_id: string;
  mission: Mission;
  target_type: "npc" | "player";
  target_id: string;
}

interface AboutPact {
  pact_id: string;
  from_id: string;
  to_id: string;
}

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
    kind: CombatKind;
    role: Role;
    /** For the attacker. */
    result: "victory" | "defeat";
    attacker_id: string;
    target_type: TargetType;
    target_id: string;
  };
  walls_built: { walls: number };
  hero_recruited: { hero: string };
  rally_called: AboutArmy & { departs_at: string };
  rally_joined: AboutArmy & { leader_id: string };
  march_started: AboutArmy & { arrives_at: string };
  army_stationed: AboutArmy;
  siege_began: AboutArmy;
  walls_worn: AboutArmy & { walls: number };
  siege_ended: AboutArmy & { reason: Homeward };
  army_turned_home: AboutArmy & { reason: Homeward };
  army_lost: AboutArmy;
  army_returned: AboutArmy & { units: Counts; resources: Counts };
  alliance_invited: { alliance_id: string };
  alliance_joined: { alliance_id: string; member_id: string };
  alliance_left: { alliance_id: string; member_id: string };
  alliance_led: { alliance_id: string; leader_id: string };
  war_declared: AboutPact & { starts_at: string };
  treaty_offered: AboutPact;
  treaty_signed: AboutPact & { ends_at: string };
  pact_withdrawn: AboutPact;
  floor_cleared: { floor: number; title: string | null };
}

/** An event as a stream sends it. */
export type GameEvent = {
  [Type in keyof EventData]: { type: Type; at: string; player_id: string } & EventData[Type];
}[keyof EventData];
