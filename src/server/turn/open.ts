import { CompiledQuery } from "kysely";
import { at } from "../../core/lists.js";
import type { Context } from "../context.js";
import type { Db } from "../database/tables.js";
import { catchUp } from "../economy/catch-up.js";
import { gameTime } from "../time.js";
import type { Kept } from "./answers.js";
import { type Npc, noChanges, type Realm, type Turn } from "./turn.js";

/** Whom a turn is about, by id. Those that do not exist are left out of it. */
export interface Cast {
  players?: readonly string[];
  npcs?: readonly string[];
}

interface Snapshot {
  world: number;
  realms: Realm[];
  npcs: Npc[];
}

async function turnOf(context: Context, db: Db, snapshot: Snapshot): Promise<Turn> {
  const world = await context.worlds.refresh(db, snapshot.world);
  // Time never runs backwards for a player, even where two processes' clocks differ.
  let now = gameTime(world.clock, context.clock());
  for (const { settled_at } of snapshot.realms) now = Math.max(now, settled_at);
  const realms = new Map(snapshot.realms.map((realm) => [realm.id, realm]));
  const npcs = new Map(snapshot.npcs.map((npc) => [npc.id, npc]));
  const turn = { db, world, now, realms, npcs, changes: noChanges() };
  for (const realm of realms.values()) catchUp(turn, realm);
  return turn;
}

/** A turn for reading: it takes no lock, and is never saved. */
export async function look(context: Context, { players = [], npcs = [] }: Cast): Promise<Turn> {
  const query = CompiledQuery.raw("select casus.look($1, $2) as snapshot", [players, npcs]);
  const { rows } = await context.db.executeQuery<{ snapshot: Snapshot }>(query);
  return turnOf(context, context.db, at(rows, 0).snapshot);
}

/** Locks the cast for the rest of a transaction, unless the request has been answered before. */
export async function hold(
  context: Context,
  transaction: Db,
  { players = [], npcs = [] }: Cast,
  answerId?: string,
): Promise<{ turn: Turn } | { kept: Kept }> {
  const query = CompiledQuery.raw("select * from casus.hold($1, $2, $3)", [answerId ?? null, players, npcs]);
  const { rows } = await transaction.executeQuery<{ answer: Kept | null; snapshot: Snapshot }>(query);
  const { answer, snapshot } = at(rows, 0);
  return answer ? { kept: answer } : { turn: await turnOf(context, transaction, snapshot) };
}
