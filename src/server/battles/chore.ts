import { setImmediate } from "node:timers/promises";
import type { Context } from "../context.js";
import { type Chore, nextDueIn } from "../timers/chore.js";
import { timedTurn } from "../turn/command.js";
import type { Turn } from "../turn/turn.js";
import { catchUp, isDue } from "./course.js";
import { end } from "./ending.js";
import { holdBattle, saveBattle } from "./store.js";
import type { Battle } from "./tables.js";

const BATCH = 20;

/**
 * A battle that the engine cannot play on, as after an upgrade that revises its model, would stay due for ever. So it
 * ends without a result, and keeps its last good state for whoever looks into it.
 */
function halt({ log }: Context, turn: Turn, battle: Battle, error: unknown): void {
  log.error({ err: error, battle: battle.id }, "a battle cannot go on, and is halted");
  end(turn, battle, "halted");
}

function withOpenBattle(context: Context, id: string, work: (turn: Turn, battle: Battle) => Battle | undefined) {
  return timedTurn(context, {}, async (turn) => {
    const battle = await holdBattle(turn, id);
    const changed = battle?.ended_at === null && work(turn, battle);
    if (changed) await saveBattle(turn, changed);
  });
}

export function haltBattle(context: Context, id: string, error: unknown): Promise<void> {
  return withOpenBattle(context, id, (turn, battle) => {
    halt(context, turn, battle, error);
    return battle;
  });
}

/** Does what is due in one battle, in a turn of its own. Another process may have got there first. */
export function settleBattle(context: Context, id: string): Promise<void> {
  return withOpenBattle(context, id, (turn, battle) => {
    if (!isDue(battle, turn.now)) return undefined;
    const moved = { ...battle };
    try {
      catchUp(turn, moved);
      return moved;
    } catch (error) {
      turn.changes.events.length = 0;
      halt(context, turn, battle, error);
      return battle;
    }
  });
}

/** Expires challenges, fights rounds and takes defaults. */
export const battleChore: Chore = {
  nextDue: nextDueIn("battles"),
  async runSome(context, now) {
    const due = context.db.selectFrom("battles").select("id").where("due_at", "<=", now).orderBy("due_at").limit(BATCH);
    for (const { id } of await due.execute()) {
      await settleBattle(context, id);
      // The embedded database answers without ever letting the event loop turn.
      await setImmediate();
    }
  },
};
