import { sql } from "kysely";
import { ROLES, type Role } from "../../core/roles.js";
import type { Db } from "../database/tables.js";
import { refuse } from "../problem.js";
import type { Turn } from "../turn/turn.js";
import type { Battle } from "./tables.js";

/** All but the documents, which may be large. */
export const OUTLINE = [
  "id",
  "attacker_id",
  "defender_id",
  "terms",
  "status",
  "resigned",
  "seed",
  "round",
  "waiting_for",
  "result",
  "created_at",
  "started_at",
  "due_at",
  "ended_at",
] as const;
export type Outline = Pick<Battle, (typeof OUTLINE)[number]>;

export const roleIn = (battle: Outline, player: string | undefined): Role | undefined =>
  ROLES.find((role) => battle[`${role}_id`] === player);

export const noSuchBattle = () => refuse("not_found", "You are in no such battle.", "id");

/** Without its report, which is only ever written once and read as an archive. */
const battles = (db: Db) =>
  db.selectFrom("battles").select([...OUTLINE, "sides", "state", sql<Battle["report"]>`null::json`.as("report")]);

export const findBattle = (db: Db, id: string): Promise<Battle | undefined> =>
  battles(db).where("id", "=", id).executeTakeFirst();

/** Locks it for the rest of the turn. */
export const holdBattle = ({ db }: Turn, id: string): Promise<Battle | undefined> =>
  battles(db).where("id", "=", id).forUpdate().executeTakeFirst();

/** Locks them in the order of their ids, so that two turns which want several cannot deadlock. */
export const holdOpenBattles = ({ db }: Turn, player: string): Promise<Battle[]> =>
  battles(db)
    .where((where) => where("attacker_id", "=", player).or("defender_id", "=", player))
    .where("ended_at", "is", null)
    .orderBy("id")
    .forUpdate()
    .execute();

function rowOf({ terms, sides, resigned, state, report, ...plain }: Battle) {
  return {
    ...plain,
    terms: JSON.stringify(terms),
    sides: JSON.stringify(sides),
    resigned: JSON.stringify(resigned),
    state: state && JSON.stringify(state),
    report: report && JSON.stringify(report),
  };
}

export async function insertBattle(turn: Turn, battle: Battle): Promise<void> {
  await turn.db.insertInto("battles").values(rowOf(battle)).execute();
  if (battle.due_at !== null) turn.changes.alarms.push(battle.due_at);
}

/** A battle that was over already never changes. */
export async function saveBattle(turn: Turn, battle: Battle): Promise<void> {
  const { id, ...row } = rowOf(battle);
  await turn.db.updateTable("battles").set(row).where("id", "=", id).where("ended_at", "is", null).execute();
  if (battle.due_at !== null) turn.changes.alarms.push(battle.due_at);
}

export interface Listing {
  state?: "open" | "over" | undefined;
  cursor?: string | undefined;
  limit: number;
}

/** The newest first, and one past the limit. Each role has its own index, so neither half reads more than a page. */
export function battlesOf(db: Db, player: string, { state, cursor, limit }: Listing): Promise<Outline[]> {
  const as = (role: Role) => {
    const page = db
      .selectFrom("battles")
      .select(OUTLINE)
      .where(`${role}_id`, "=", player)
      .$if(state !== undefined, (all) => all.where("ended_at", state === "open" ? "is" : "is not", null))
      .$if(cursor !== undefined, (all) => all.where("id", "<", cursor ?? ""))
      .orderBy("id", "desc")
      .limit(limit + 1);
    return db.selectFrom(page.as(role)).selectAll();
  };
  return as("attacker")
    .unionAll(as("defender"))
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
}
