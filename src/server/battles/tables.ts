import type { ColumnType, Selectable } from "kysely";
import type { Result } from "../../core/report/envelope.js";
import type { ByRole, Role } from "../../core/roles.js";
import type { DiceState } from "../../models/dice/live.js";
import type { DiceReport } from "../../models/dice/report.js";
import type { DiceSide } from "../../models/dice/scenario.js";
import type { FleetReport, FleetSide, FleetState } from "../../models/fleet/public.js";

/** The first two are open, and the rest are over. */
export const STATUSES = ["challenged", "active", "finished", "declined", "withdrawn", "expired", "halted"] as const;
export type Status = (typeof STATUSES)[number];
export type Ending = Exclude<Status, "challenged" | "active">;

export const PLACES = ["space", "ground", "system"] as const;

/** What a challenge offers. No patch changes it. */
export interface Terms {
  rules: { name: string; model: "fleet" | "dice"; hash: string };
  budget: number | null;
  place: (typeof PLACES)[number] | null;
}

export type Side = FleetSide | DiceSide;
export type HostedState = FleetState | DiceState;
export type HostedReport = FleetReport | DiceReport;

type Json<T> = ColumnType<T, string, string>;
type JsonOrNull<T> = ColumnType<T | null, string | null, string | null>;

export interface BattleTables {
  battles: {
    id: string;
    /** The challenger. */
    attacker_id: string;
    defender_id: string;
    terms: Json<Terms>;
    status: Status;
    /** What each brought, which the other may not see. */
    sides: Json<Partial<ByRole<Side>>>;
    resigned: Json<Role[]>;
    /** A secret until the battle is over. */
    seed: string | null;
    round: number;
    waiting_for: Role | null;
    result: Result | null;
    created_at: number;
    started_at: number | null;
    /** When it next moves on by itself. Null once it is over. */
    due_at: number | null;
    ended_at: number | null;
    /** The engine's, in which the sides go by their roles. The report takes its place at the end. */
    state: JsonOrNull<HostedState>;
    report: JsonOrNull<HostedReport>;
  };
}

export type Battle = Selectable<BattleTables["battles"]>;
