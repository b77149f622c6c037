import { sql } from "kysely";
import type { Db } from "./tables.js";

/** "casu", which keeps these apart from other programs' advisory locks. `casus.hold` names it too. */
const SPACE = 0x63617375;

/**
 * A transaction takes its locks in this order, which is why none deadlocks: its idempotency key or `agenda`, `world` (shared
 * by every turn, and exclusive for a patch), players by id, NPCs by id, and last whatever belongs to one feature.
 */
const LOCKS = { schema: 0, world: 1, regions: 2, events: 3, agenda: 4 } as const;

/** Held until the transaction ends, which PostgreSQL sees to if this process freezes or is cut off. */
export async function lock(transaction: Db, name: keyof typeof LOCKS): Promise<void> {
  await sql`select set_config('idle_in_transaction_session_timeout', '30s', true),
    pg_advisory_xact_lock(${SPACE}, ${LOCKS[name]})`.execute(transaction);
}
