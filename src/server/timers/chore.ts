import { setImmediate } from "node:timers/promises";
import type { Context } from "../context.js";
import type { Db } from "../database/tables.js";
import { earliest, gameTime, SECOND_MS } from "../time.js";

/** A kind of timed work. What is due stands in the feature's own rows, so doing it twice, or in two processes, is safe. */
export interface Chore {
  /** The earliest game time at which any is due. */
  nextDue(db: Db): Promise<number | null>;
  /** Does a bounded batch of what is due by `now`, the earliest first. */
  runSome(context: Context, now: number): Promise<void>;
}

/** The `nextDue` of a table whose rows have a `due_at`. */
export const nextDueIn =
  (table: "armies" | "battles" | "players"): Chore["nextDue"] =>
  async (db) => {
    const first = db.selectFrom(table).select("due_at").where("due_at", "is not", null).orderBy("due_at").limit(1);
    return (await first.executeTakeFirst())?.due_at ?? null;
  };

/** Does all that is due by now, and gives the game time at which more will be. One chore's failure holds up no other. */
export async function runChores(
  context: Context,
  chores: readonly Chore[],
  signal?: AbortSignal,
): Promise<number | null> {
  const { clock } = await context.worlds.refresh(context.db);
  const now = gameTime(clock, context.clock());
  const failures: unknown[] = [];
  const later: (number | null)[] = [];
  for (let busy = chores; busy.length > 0 && !signal?.aborted; await setImmediate()) {
    const stillBusy: Chore[] = [];
    for (const chore of busy) {
      try {
        const due = await chore.nextDue(context.db);
        if (due === null || due > now) {
          later.push(due);
          continue;
        }
        context.metrics.timerLateness.set((gameTime(clock, context.clock()) - due) / clock.speed / SECOND_MS);
        await chore.runSome(context, now);
        stillBusy.push(chore);
      } catch (error) {
        failures.push(error);
      }
    }
    busy = stillBusy;
  }
  if (failures.length > 0) throw failures[0];
  return earliest(later);
}
