import { type Chore, nextDueIn } from "../timers/chore.js";
import { timedTurn } from "../turn/command.js";

const BATCH = 200;

/** Finishes training and research, and ends buffs, for players who are not looking. */
export const realmChore: Chore = {
  nextDue: nextDueIn("players"),
  async runSome(context, now) {
    const due = context.db.selectFrom("players").select("id").where("due_at", "<=", now).orderBy("due_at").limit(BATCH);
    await timedTurn(context, { players: (await due.execute()).map(({ id }) => id) });
  },
};
