import type { Db } from "../database/tables.js";
import { need } from "../turn/cast.js";
import type { Turn } from "../turn/turn.js";

/** The longest-serving first. */
export const membersOf = (db: Db, alliance: string) =>
  db
    .selectFrom("players")
    .select("id")
    .where("alliance_id", "=", alliance)
    .orderBy("joined_at")
    .orderBy("id")
    .execute();

/**
 * Whatever changes an alliance or a pact first holds every player of the parties to it. So while a turn holds a player,
 * their allies and their pacts stay as they are. Each id is a player's or an alliance's.
 */
export async function holdParties(turn: Turn, ids: readonly string[]): Promise<string[]> {
  const players: string[] = [];
  for (const id of ids) {
    const rows = await turn.db
      .selectFrom("players")
      .select("id")
      .where((is) => is.or([is("id", "=", id), is("alliance_id", "=", id)]))
      .where("deleted_at", "is", null)
      .orderBy("joined_at")
      .orderBy("id")
      .execute();
    players.push(...rows.map((row) => row.id));
  }
  need(turn, { players });
  return [...new Set(players)];
}
