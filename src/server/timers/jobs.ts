import { CompiledQuery } from "kysely";
import PgBoss from "pg-boss";
import type { Db } from "../database/tables.js";

export const QUEUES = ["chores", "sweep"] as const;
export type Queue = (typeof QUEUES)[number];

/** pg-boss over the server's own connections, since the embedded database has only the one. */
export async function startJobs(db: Db, onError: (error: unknown) => void): Promise<PgBoss> {
  const executeSql = (text: string, values: unknown[] = []) =>
    db.connection().execute(async (connection) => {
      try {
        return await connection.executeQuery(CompiledQuery.raw(text, values));
      } catch (error) {
        // Some of its texts begin a transaction, which a failure would leave open for the next borrower.
        await connection.executeQuery(CompiledQuery.raw("rollback")).catch(() => {});
        throw error;
      }
    });
  const boss = new PgBoss({
    db: { executeSql },
    schema: "casus_jobs",
    schedule: false,
    maintenanceIntervalSeconds: 60,
  });
  boss.on("error", onError);
  await boss.start();
  // Under this policy a queue holds one waiting job for each key, however many processes ask for it.
  for (const name of QUEUES)
    await boss.createQueue(name, { name, policy: "short", expireInSeconds: 60, retryLimit: 5 });
  return boss;
}
