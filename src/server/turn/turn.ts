// A turn is one moment of game time for a few players and NPCs. It reads them once, changes them in memory, and saves
// all of it in one statement. A preview is a turn that is never saved.
import type { Insertable, Selectable } from "kysely";
import type { Modifier } from "../../core/modifiers.js";
import type { Role } from "../../core/roles.js";
import type { RatioReport } from "../../models/ratio/report.js";
import type { Db, ModifierSource, Tables } from "../database/tables.js";
import type { EventData } from "../events/types.js";
import { refuse } from "../problem.js";
import type { World } from "../world/store.js";

/** A faction, a research, a buff or a grant that a player has, with the modifiers that it gives. */
export interface Holding {
  source: ModifierSource;
  key: string;
  expires_at: number | null;
  modifiers: (Modifier & { role?: Role | undefined })[];
}

/** A player and all that they have. Only `post` changes its units and resources. */
export type Realm = Selectable<Tables["players"]> & { name: string; holdings: Holding[] };
export type Npc = Selectable<Tables["npcs"]>;
export type Army = Selectable<Tables["armies"]>;
export type Pact = Selectable<Tables["pacts"]>;

type Row<Table extends keyof Tables> = Omit<Selectable<Tables[Table]>, "id">;

export interface Changes {
  readonly npcs: Set<Npc>;
  /** Those that are no longer among the turn's armies have gone. */
  readonly armies: Set<Army>;
  /** By player, source and key; `held` is false for one that has gone. */
  readonly holdings: Map<string, Insertable<Tables["active_modifiers"]> & { held: boolean }>;
  readonly ledger: Row<"ledger">[];
  readonly combats: (Row<"combats"> & { id: string; report: RatioReport })[];
  readonly parties: Row<"combat_parties">[];
  readonly events: Row<"outbox">[];
  /** When work that this turn set in motion falls due. */
  readonly alarms: number[];
}

export interface Turn {
  readonly db: Db;
  readonly world: World;
  /** Game time. */
  now: number;
  /** The ids that were asked for, found or not. */
  readonly asked: ReadonlySet<string>;
  readonly realms: Map<string, Realm>;
  readonly npcs: Map<string, Npc>;
  /** The realms' own, those that follow them, and those that stand at their homes. */
  readonly armies: Map<string, Army>;
  /** Those between the realms and their alliances. */
  pacts: Pact[];
  readonly changes: Changes;
}

export function noChanges(): Changes {
  return {
    npcs: new Set(),
    armies: new Set(),
    holdings: new Map(),
    ledger: [],
    combats: [],
    parties: [],
    events: [],
    alarms: [],
  };
}

/** The calling player, whose account may have been deleted since the token was checked. */
export const own = (turn: Turn, id: string): Realm =>
  turn.realms.get(id) ?? refuse("unauthenticated", "This account has been deleted.", "Authorization");

export const realmOf = (turn: Turn, id: string, field: string): Realm =>
  turn.realms.get(id) ?? refuse("not_found", "There is no such player.", field);

/** Adds to a player's event stream, and so to the service's. */
export function tell<Type extends keyof EventData>(
  turn: Turn,
  player_id: string,
  type: Type,
  data: EventData[Type],
  at = turn.now,
): void {
  turn.changes.events.push({ player_id, at, type, data });
}
