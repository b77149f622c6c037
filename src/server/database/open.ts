import { Kysely, PostgresDialect } from "kysely";
import pg from "pg";
import { CasusError, fail } from "../../core/errors.js";
import { Problem } from "../problem.js";
import { connections, type Manner, sqlState, types } from "./connections.js";
import { migrate } from "./migrate.js";
import { type Db, SCHEMA, type Tables } from "./tables.js";

export const DEFAULT_DATA = "casus-data";
const DEFAULT_CONNECTIONS = 10;
const DEFAULT_TIMEOUT_SECONDS = 20;
const NO_RIGHTS = "42501";

export interface DatabaseOptions {
  /** A PostgreSQL database, which any number of processes may share. Absent: the embedded database. */
  databaseUrl?: string | undefined;
  /** The most connections that this process opens to PostgreSQL. */
  connections?: number | undefined;
  /** How long a request waits for a connection to PostgreSQL, or for an answer, before it gets a 503. Absent: 20. */
  timeoutSeconds?: number | undefined;
  /** The embedded database's folder. */
  data?: string | undefined;
}

export interface Database {
  readonly kind: "embedded" | "postgresql";
  /** For requests. The embedded database has one connection, so inside a transaction use only that transaction. */
  readonly db: Db;
  /** For work that may take minutes, and for several statements in one text. */
  readonly bulk: Db;
  /** For pg-boss: as `bulk`, but it gives a silent connection up as `db` does, lest the timers wait on one for ever. */
  readonly jobs: Db;
}

export interface OpenDatabase extends Database {
  close(): Promise<void>;
}

/** Opens a database as it is, whatever its schema. Nothing is asked of PostgreSQL until the first query. */
export async function connectDatabase(
  { databaseUrl, connections: most, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, data = DEFAULT_DATA }: DatabaseOptions,
  onQuery?: Manner["onQuery"],
): Promise<OpenDatabase> {
  const timeoutMs = databaseUrl ? timeoutSeconds * 1000 : undefined;
  const { pool, close } = databaseUrl
    ? openPostgres(databaseUrl, timeoutMs, most)
    : await (await import("./embedded.js")).openEmbedded(data);
  const lend = connections(pool);
  const over = (manner: Manner) =>
    new Kysely<Tables>({ dialect: new PostgresDialect({ pool: lend(manner) }) }).withSchema(SCHEMA);
  const bulk = over({ prepared: false });
  const db = over({ prepared: true, timeoutMs, onQuery });
  const jobs = over({ prepared: false, timeoutMs });
  return { kind: databaseUrl ? "postgresql" : "embedded", db, bulk, jobs, close };
}

/** Opens a database, and brings its schema up to date. */
export async function openDatabase(options: DatabaseOptions, onQuery?: Manner["onQuery"]): Promise<OpenDatabase> {
  const database = await connectDatabase(options, onQuery);
  try {
    await database.bulk.transaction().execute(migrate);
    return database;
  } catch (error) {
    await database.close();
    throw operatorError(error);
  }
}

/** An outage or a lack of rights, in words for whoever runs a command. Anything else stays as it is. */
export function operatorError(error: unknown): unknown {
  if (sqlState(error) === NO_RIGHTS)
    return new CasusError("usage", `the database refuses: ${(error as Error).message}`);
  if (!(error instanceof Problem && error.code === "unavailable")) return error;
  const { message, code } = error.cause as NodeJS.ErrnoException;
  return new CasusError("usage", `cannot reach the database: ${message || code}`);
}

function openPostgres(
  connectionString: string,
  connectionTimeoutMillis: number | undefined,
  max = DEFAULT_CONNECTIONS,
) {
  // The URL may hold a password, so no message repeats it.
  if (!/^postgres(ql)?:\/\//.test(connectionString)) fail("usage", [], "the database URL must begin with postgres://");
  const pool = new pg.Pool({
    connectionString,
    max,
    types,
    application_name: "casus",
    connectionTimeoutMillis,
    pipeline: true,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  });
  // A lost connection also fails whatever query is on it, and is handled there.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  return { pool, close: () => pool.end() };
}
