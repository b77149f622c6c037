// Armies are settled in one order, by due time and then id, and each at its own time rather than at the present one. A turn
// that finds one overdue at its places waits for the agenda. So being late, or having two processes, changes no result.
import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import { compareText } from "../../core/lists.js";
import type { Context } from "../context.js";
import { lock } from "../database/locks.js";
import type { Db } from "../database/tables.js";
import { catchUp } from "../economy/catch-up.js";
import { type Chore, nextDueIn } from "../timers/chore.js";
import { type Cast, joined, need } from "../turn/cast.js";
import { announce } from "../turn/command.js";
import { hold, type Opened, persist } from "../turn/open.js";
import { save } from "../turn/save.js";
import type { Army, Turn } from "../turn/turn.js";
import { fallDue } from "./arrivals.js";
import { columnOf, standingAt } from "./roster.js";

/** Armies in one transaction. More would keep their owners waiting longer for their locks. */
const BATCH = 200;

type Due = Pick<Army, "id" | "due_at">;
const inOrder = (a: Due, b: Due) => (a.due_at ?? 0) - (b.due_at ?? 0) || compareText(a.id, b.id);

function firstDue(db: Db, until: number) {
  const followers = sql<string[]>`array(select player_id::text from casus.armies f where f.leader_id = armies.id)`;
  return db
    .selectFrom("armies")
    .select(["id", "due_at", "player_id", "state", "target_type", "target_id", followers.as("followers")])
    .where("due_at", "<=", until)
    .orderBy("due_at")
    .orderBy("id")
    .limit(sql.lit(BATCH))
    .execute();
}

function castFor(due: Awaited<ReturnType<typeof firstDue>>): Required<Cast> {
  const aimedAt = (type: Army["target_type"]) =>
    due.flatMap((army) => (army.state !== "returning" && army.target_type === type ? [army.target_id] : []));
  const players = due.flatMap(({ player_id, followers }) => [player_id, ...followers]);
  return { players, npcs: aimedAt("npc"), sites: aimedAt("player") };
}

/** Sets the turn's time to an army's, and brings all whom it touches up to then. The others stay where they were. */
function turnTo(turn: Turn, army: Army): void {
  turn.now = army.due_at ?? turn.now;
  const isAtAHome = army.target_type === "player" && army.state !== "returning";
  const armies = [...columnOf(turn, army), ...(isAtAHome ? standingAt(turn, army.target_id) : [])];
  const players = [...armies.map(({ player_id }) => player_id), ...(isAtAHome ? [army.target_id] : [])];
  need(turn, { players });
  for (const id of players) {
    const realm = turn.realms.get(id);
    if (realm) catchUp(turn, realm);
  }
}

/** An army may fall due again within the batch, and is then taken in its place. */
function play(turn: Turn, isWithin: (army: Army) => boolean): void {
  for (let count = 0; count < 2 * BATCH; count++) {
    let next: Army | undefined;
    for (const army of turn.armies.values())
      if (army.due_at !== null && (!next || inOrder(army, next) < 0)) next = army;
    if (!next || !isWithin(next)) return;
    turnTo(turn, next);
    fallDue(turn, next);
  }
}

async function settleSome(context: Context, until: number): Promise<void> {
  const settled = await persist(context, {}, (more) =>
    context.db.transaction().execute(async (transaction) => {
      await lock(transaction, "agenda");
      const seen = await firstDue(transaction, until);
      if (seen.length === 0) return undefined;
      const { turn } = (await hold(context, transaction, joined(castFor(seen), more))) as Opened;
      // While it waited for its locks, others may have sent or recalled armies. It goes as far as it holds all their owners.
      const due = await firstDue(transaction, until);
      const stop = due.find(({ id }) => !turn.armies.has(id));
      const last = due.length === BATCH ? due.at(-1) : undefined;
      play(turn, (army) => {
        if (stop) return inOrder(army, stop) < 0;
        return last ? inOrder(army, last) <= 0 : (army.due_at ?? 0) <= until;
      });
      await save(turn, undefined);
      return turn;
    }),
  );
  if (settled) announce(context, settled);
}

export const armyChore: Chore = {
  nextDue: nextDueIn("armies"),
  runSome: (context, now) => context.agenda.settleSome(now),
};

/** However many requests wait for it, it takes one connection. */
export function agendaOf(context: () => Context): Context["agenda"] {
  let running: Promise<void> | undefined;
  function some(until: number): Promise<void> {
    running ??= settleSome(context(), until).finally(() => {
      running = undefined;
    });
    return running;
  }
  return {
    settleSome: some,
    async settle(until) {
      for (; ; await setImmediate()) {
        await some(until);
        const due = await armyChore.nextDue(context().db);
        if (due === null || due > until) return;
      }
    },
  };
}
