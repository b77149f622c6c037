// A write to the socket costs more than the battle that it saves. So a statement whose answer nobody reads waits, and goes
// out with the next: `begin` with a transaction's first statement, and a turn's save with its commit.
import type pg from "pg";

/** Begins a statement, inside a transaction, that returns nothing. If it fails, the next statement throws its error. */
export const UNAWAITED = "/* unawaited */ ";

export type Statement = pg.QueryConfig & { query_timeout: number | undefined };

const NO_RESULT = { command: "", rowCount: null, rows: [] };

/** For one loan of a client that has `pipeline` on. */
export function pipeline(client: pg.PoolClient) {
  let waiting: Statement[] = [];
  return async (statement: Statement): Promise<Pick<pg.QueryResult, "command" | "rowCount" | "rows">> => {
    const { text } = statement;
    if (text === "begin" || text.startsWith(UNAWAITED)) {
      waiting.push(statement);
      return NO_RESULT;
    }
    const earlier = text === "rollback" ? [] : waiting;
    waiting = [];
    if (earlier.length === 0) return client.query(statement);
    const { stream } = client.connection;
    stream.cork();
    const answers = Promise.all([...earlier, statement].map((each) => client.query(each)));
    stream.uncork();
    // Answers come in order, so the first error is the cause. After one, PostgreSQL takes a commit for a rollback.
    return (await answers).at(-1) ?? NO_RESULT;
  };
}
