// A turn writes its events to the outbox, and transactions commit in any order. Publishing then moves whatever has been
// committed into the log, and numbers it there, one publisher at a time. So a reader who has seen a position has seen
// all before it, and turns never wait for each other just to be numbered.
import { type Selectable, sql } from "kysely";
import { lock } from "../database/locks.js";
import type { Db, Tables } from "../database/tables.js";

const PUBLISH_BATCH = 5000;
export const READ_BATCH = 500;

export type Logged = Selectable<Tables["events"]>;

/** Gives the log's bounds, once all that was committed before the call is in it. */
export async function publish(db: Db, now: number): Promise<Tables["event_log"]> {
  const { waiting, ...bounds } = await db
    .selectFrom("event_log")
    .select(["newest", "dropped", sql<number | null>`(select max(id) from casus.outbox)`.as("waiting")])
    .executeTakeFirstOrThrow();
  if (waiting === null) return bounds;
  for (let moved = PUBLISH_BATCH; moved === PUBLISH_BATCH; ) {
    moved = await db.transaction().execute(async (transaction) => {
      await lock(transaction, "events");
      const { rows } = await sql<{ newest: number; moved: number }>`
        with taken as (
          delete from casus.outbox where id = any(array(select id from casus.outbox order by id limit ${sql.lit(PUBLISH_BATCH)}))
          returning *
        ), logged as (
          insert into casus.events
          select newest + row_number() over (order by id), player_id, at, type, data, ${now} from taken, casus.event_log
        )
        update casus.event_log set newest = newest + (select count(*) from taken)
        returning newest, (select count(*) from taken) as moved`.execute(transaction);
      bounds.newest = rows[0]?.newest ?? bounds.newest;
      return rows[0]?.moved ?? 0;
    });
  }
  return bounds;
}

/** Everybody's, or one player's. */
export function eventsBetween(db: Db, after: number, until: number, player?: string): Promise<Logged[]> {
  return db
    .selectFrom("events")
    .selectAll()
    .where("position", ">", after)
    .where("position", "<=", until)
    .$if(player !== undefined, (all) => all.where("player_id", "=", player ?? ""))
    .orderBy("position")
    .limit(READ_BATCH)
    .execute();
}

/** Drops the oldest events, and notes how far, so that a stream which would miss some is told. */
export async function dropEventsBefore(db: Db, time: number): Promise<void> {
  await db.transaction().execute(async (transaction) => {
    await lock(transaction, "events");
    await sql`
      with kept as (
        select coalesce((select position from casus.events where published_at >= ${time} order by position limit 1), newest + 1) as first
        from casus.event_log
      ), gone as (delete from casus.events where position < (select first from kept))
      update casus.event_log set dropped = (select first - 1 from kept)`.execute(transaction);
  });
}
