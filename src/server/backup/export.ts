import { sql } from "kysely";
import { appliedMigrations } from "../database/migrate.js";
import type { Db } from "../database/tables.js";
import { VERSION } from "../version.js";
import { namesOf, sequencesOf, type Table, tablesOf } from "./catalogue.js";
import { backupWriter, FORMAT, type Row, type Write } from "./format.js";

const BATCH = 500;

async function* rowsOf(transaction: Db, { name, columns }: Table): AsyncGenerator<Row[]> {
  const values = sql.join(columns.map((column) => sql`${sql.id(column.name)}::text`));
  await sql`declare backup no scroll cursor for
    select json_build_array(${values}) as row from only ${sql.id("casus", name)}`.execute(transaction);
  for (;;) {
    const { rows } = await sql<{ row: Row }>`fetch ${sql.lit(BATCH)} from backup`.execute(transaction);
    if (rows.length === 0) break;
    yield rows.map(({ row }) => row);
  }
  await sql`close backup`.execute(transaction);
}

/** Writes the database as it is at one moment, however play goes on, and gives the number of rows. */
export function exportData(bulk: Db, write: Write): Promise<number> {
  const snapshot = bulk.transaction().setIsolationLevel("repeatable read").setAccessMode("read only");
  return snapshot.execute(async (transaction) => {
    const tables = await tablesOf(transaction);
    // Only a migration waits for this. A table that one rewrote meanwhile would look empty from here.
    await sql`lock table ${namesOf(tables)} in access share mode`.execute(transaction);
    const file = backupWriter(write);
    await file.add([{ casus_export: FORMAT, version: VERSION, migrations: await appliedMigrations(transaction) }]);
    let count = 0;
    for (const table of tables) {
      await file.add([{ table: table.name, columns: table.columns.map(({ name }) => name) }]);
      for await (const rows of rowsOf(transaction, table)) {
        await file.add(rows);
        count += rows.length;
      }
    }
    // Sequences stand outside the snapshot, and so are at or past every id in it.
    for (const { sequence, last_value } of await sequencesOf(transaction))
      if (last_value !== null) await file.add([{ sequence, last_value }]);
    await file.end();
    return count;
  });
}
