import { CompiledQuery } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { KINDS, scratchDatabase } from "../testing/databases.js";
import { openDatabase } from "./open.js";
import { UNAWAITED } from "./pipeline.js";

test.each(KINDS)("on %s, an unawaited statement is part of its transaction, whichever of them fails", async (kind) => {
  const database = await scratchDatabase(kind);
  onTestFinished(database.drop);
  const { db, close } = await openDatabase({ ...database.options, connections: 1 });
  onTestFinished(close);
  const addTwo = (first, second, { table = "regions", after = () => {} } = {}) =>
    db.transaction().execute(async (transaction) => {
      await transaction.insertInto("regions").values({ id: first }).execute();
      await transaction.executeQuery(CompiledQuery.raw(`${UNAWAITED}insert into casus.${table} values ($1)`, [second]));
      after();
    });

  await expect(addTwo(1, 1)).rejects.toThrow("duplicate key");
  for (const id of [2, 3]) await expect(addTwo(id, 4, { table: "nowhere" })).rejects.toThrow("does not exist");
  await expect(addTwo(5, 6, { after: () => expect.fail("second thoughts") })).rejects.toThrow("second thoughts");
  await addTwo(7, 8);
  expect(await db.selectFrom("regions").select("id").orderBy("id").execute()).toEqual([{ id: 7 }, { id: 8 }]);
});
