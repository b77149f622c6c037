// What every player may know of every other.
import type { NotNull } from "kysely";
import * as z from "zod";
import type { Db } from "../database/tables.js";

export const playerCard = z.object({
  id: z.string(),
  name: z.string(),
  faction: z.string().nullable(),
  region: z.int(),
  x: z.int(),
  y: z.int(),
});
export type PlayerCard = z.infer<typeof playerCard>;

export const playerCards = (db: Db) =>
  db
    .selectFrom("players")
    .select(["id", "name", "faction", "region", "x", "y"])
    .where("deleted_at", "is", null)
    .$narrowType<{ name: NotNull }>();
