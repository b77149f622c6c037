import { sql } from "kysely";

/** For `where(column, "=", anyOf(ids))`. Unlike `in` it takes an empty list, and is one prepared statement for any length. */
export const anyOf = (ids: readonly string[]) => sql<string>`any(${[...ids]}::text[])`;
