import { type Migration, Migrator, sql } from "kysely";
import { fail } from "../../core/errors.js";
import { WORLD } from "./migrations/0001-world.js";
import { type Db, SCHEMA } from "./tables.js";

/** In order. A released migration never changes; a change of schema is a new one. */
export const MIGRATIONS: Readonly<Record<string, string>> = {
  "0001-world": WORLD,
};

/** All that is due runs in one transaction, under a lock, so processes may start together. */
export async function migrate(db: Db): Promise<void> {
  const migrations = Object.entries(MIGRATIONS).map(([name, text]): [string, Migration] => [
    name,
    { up: async (transaction) => void (await sql.raw(text).execute(transaction)) },
  ]);
  const migrator = new Migrator({
    db: db.withoutPlugins(),
    provider: { getMigrations: async () => Object.fromEntries(migrations) },
    migrationTableSchema: SCHEMA,
    migrationTableName: "migrations",
    migrationLockTableName: "migration_lock",
  });
  const { error } = await migrator.migrateToLatest();
  if (error instanceof Error && /previously executed migration .* is missing/.test(error.message))
    fail("unsupported", [], "a newer version of Casus has upgraded this database, and this one cannot open it");
  if (error) throw error;
}
