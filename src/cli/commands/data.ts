import "../../engine/all-models.js";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fail, printable, quote } from "../../core/errors.js";
import { type Database, DEFAULT_DATA, openDatabase } from "../../server/database/open.js";
import { historyLines } from "../../server/history/export.js";
import { audit as auditLedger } from "../../server/ledger/audit.js";
import { type DataFlags, databaseOptions } from "../database.js";
import { EXIT, setExitStatus, write } from "../output.js";

/** A mistyped folder must not pass for an empty world. */
async function withData(flags: DataFlags, work: (database: Database) => Promise<void>): Promise<void> {
  const options = databaseOptions(flags);
  const folder = options.data ?? DEFAULT_DATA;
  if (!options.databaseUrl && !existsSync(join(folder, "postgres")))
    fail("unreadable_file", [], `${quote(folder)} holds no database; name one with --data or DATABASE_URL`);
  const database = await openDatabase(options);
  try {
    await work(database);
  } finally {
    await database.close();
  }
}

export const audit = (options: DataFlags & { json?: boolean }): Promise<void> =>
  withData(options, async ({ bulk }) => {
    const found = await auditLedger(bulk);
    const { balanced, players, entries, differences } = found;
    if (!balanced) setExitStatus(EXIT.checkFailed);
    const lines = [
      `The ledger ${balanced ? "matches" : "does not match"} the balances. Entries: ${entries}. Players: ${players}.`,
      ...differences.map((it) => `  ${it.player_id} has ${it.balance} ${it.name}, and the ledger says ${it.ledger}.`),
    ];
    await write(`${options.json ? JSON.stringify(found) : lines.map(printable).join("\n")}\n`);
  });

export const history = (options: DataFlags & { reports?: boolean }): Promise<void> =>
  withData(options, async ({ bulk }) => {
    for await (const text of historyLines(bulk, { form: options.reports ? "report" : "archive" })) await write(text);
  });
