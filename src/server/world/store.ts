// The database holds the world, so that every process plays by the same one, and a patch reaches them all at once.
import { approximate } from "../../core/numbers/written.js";
import type { Db } from "../database/tables.js";
import type { GameClock } from "../time.js";
import { readWorld, type WorldPlan } from "./read.js";

export interface World extends WorldPlan {
  readonly version: number;
  readonly clock: GameClock;
}

export async function storedWorld(db: Db): Promise<World | undefined> {
  const row = await db.selectFrom("worlds").selectAll().orderBy("version", "desc").limit(1).executeTakeFirst();
  if (!row) return undefined;
  const plan = readWorld(row.source);
  const speed = approximate(plan.settings.clock_speed);
  return { ...plan, version: row.version, clock: { realAt: row.real_at, gameAt: row.game_at, speed } };
}

export interface Worlds {
  /** The newest that this process has seen. A turn checks it against the database. */
  current(): World;
  /** Catches up, if the database is at another version. Without one, it asks. */
  refresh(db: Db, version?: number): Promise<World>;
}

export function worldsFrom(first: World): Worlds {
  let world = first;
  const newest = async (db: Db) =>
    (await db.selectFrom("worlds").select("version").orderBy("version", "desc").limit(1).executeTakeFirstOrThrow())
      .version;
  return {
    current: () => world,
    async refresh(db, version) {
      if ((version ?? (await newest(db))) !== world.version) world = (await storedWorld(db)) ?? world;
      return world;
    },
  };
}
