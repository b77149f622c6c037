// Production waits in accumulators, where no raid can reach it, until it is collected.
import { sql } from "kysely";
import type { Counts } from "../../core/input/fields.js";
import { LIMITS } from "../../core/limits.js";
import type { Db } from "../database/tables.js";
import { added, countOf, fitting, mapCounts, negated, post } from "../ledger/post.js";
import { HOUR_MS } from "../time.js";
import type { Realm, Turn } from "../turn/turn.js";
import type { Economy } from "../world/schema.js";

const CLOSING_BATCH = 5000;

export const capacityOf = ({ production_per_hour, accumulator_hours }: Economy): Counts =>
  mapCounts(production_per_hour, (rate) => Math.min(rate * accumulator_hours, LIMITS.resourceAmount));

/** Counted from a fixed zero, so that no fraction is lost however often it is worked out. */
const producedBy = (rate: number, time: number) => (BigInt(rate) * BigInt(time)) / BigInt(HOUR_MS);

type Producer = Pick<Realm, "besieged_by" | "accumulators" | "settled_at">;

export function produce(economy: Economy, realm: Producer, now: number): void {
  if (realm.besieged_by !== null) return;
  const capacity = capacityOf(economy);
  const produced = mapCounts(economy.production_per_hour, (rate, name) => {
    const room = countOf(capacity, name) - countOf(realm.accumulators, name);
    return Math.max(0, Math.min(room, Number(producedBy(rate, now) - producedBy(rate, realm.settled_at))));
  });
  realm.accumulators = added(realm.accumulators, produced);
}

/**
 * For a patch that changes production, under the world's lock: all that was produced before it is at the old rates.
 * It stops short of an army that is still to be settled, which may begin or end a siege.
 */
export async function closeProduction(db: Db, economy: Economy, time: number): Promise<void> {
  const first = db.selectFrom("armies").select("due_at").where("due_at", "<", time).orderBy("due_at").limit(1);
  const until = (await first.executeTakeFirst())?.due_at ?? time;
  const behind = db
    .selectFrom("players")
    .select(["id", "besieged_by", "accumulators", "settled_at"])
    .where("deleted_at", "is", null)
    .where("settled_at", "<", until)
    .orderBy("id")
    .limit(CLOSING_BATCH);
  for (let after: string | undefined = ""; after !== undefined; ) {
    const realms: (Producer & { id: string })[] = await behind.where("id", ">", after).execute();
    for (const realm of realms) produce(economy, realm, until);
    await sql`update casus.players old set accumulators = new.accumulators, settled_at = ${until}
      from json_to_recordset(${JSON.stringify(realms)}) as new(id text, accumulators jsonb)
      where old.id = new.id`.execute(db);
    after = realms[CLOSING_BATCH - 1]?.id;
  }
}

export function collect(turn: Turn, realm: Realm): Counts {
  const exists = (name: string) => turn.world.rules.resources.includes(name);
  const resources = mapCounts(fitting(realm, realm.accumulators), (amount, name) => (exists(name) ? amount : 0));
  post(turn, realm, { reason: "collect", resources });
  realm.accumulators = added(realm.accumulators, negated(resources));
  return resources;
}
