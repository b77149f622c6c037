import type { AddressInfo } from "node:net";
import { CasusError } from "../core/errors.js";
import { serviceKeysOf } from "./accounts/service-keys.js";
import { agendaOf } from "./armies/agenda.js";
import type { Context } from "./context.js";
import { type DatabaseOptions, openDatabase } from "./database/open.js";
import { enginePool } from "./engine/pool.js";
import { eventHub } from "./events/hub.js";
import { CHORES, ROUTES } from "./features.js";
import { buildApp } from "./http/app.js";
import { closerOf } from "./http/closing.js";
import { newMetrics } from "./http/metrics.js";
import { backgroundErrors, type LogOptions, newLog } from "./log.js";
import { Problem } from "./problem.js";
import { gameTime } from "./time.js";
import { type Alarm, type RunningAlarm, startAlarm } from "./timers/alarm.js";
import { runChores } from "./timers/chore.js";
import { adopt, type Revision } from "./world/adopt.js";
import { storedWorld, worldsFrom } from "./world/store.js";

export const DEFAULT_PORT = 8080;

export interface ServerOptions extends DatabaseOptions, LogOptions {
  /** 0 takes any free port. Absent: 8080. */
  port?: number | undefined;
  /** Absent: 127.0.0.1. */
  host?: string | undefined;
  /**
   * A world file's content, or a function that makes it from the stored one's (undefined in a new database).
   * Absent: the stored world, or else Empire.
   */
  world?: object | Revision | undefined;
  /** Any of these opens the service routes. There is no default. */
  serviceKeys?: readonly string[] | undefined;
  /** Real time, in milliseconds since 1970. Absent: `Date.now`. */
  clock?: (() => number) | undefined;
}

export interface Server {
  readonly url: string;
  /** Does all the timed work that is due. It happens by itself too; this is for a test that has just moved its clock. */
  settle(): Promise<void>;
  /** Lets requests in progress finish, ends streams, and closes the database. */
  close(): Promise<void>;
}

/** What only Casus's own tests and benchmarks reach for. */
export interface Probes {
  onQuery?: (sql: string, values: readonly unknown[]) => void;
}

export async function assemble(
  options: ServerOptions,
  { onQuery }: Probes = {},
): Promise<Server & { context: Context }> {
  const closers: (() => Promise<unknown>)[] = [];
  let closing: Promise<void> | undefined;
  const close = () => {
    closing ??= (async () => {
      for (const closer of closers.toReversed()) await closer();
    })();
    return closing;
  };

  try {
    const { clock = Date.now, world = (stored: unknown) => stored ?? {} } = options;
    const serviceKeys = serviceKeysOf(options.serviceKeys ?? []);
    const [log, metrics] = [newLog(options), newMetrics()];
    const onError = backgroundErrors(log);
    const { close: closeDatabase, ...database } = await openDatabase(options, (sql, values) => {
      metrics.roundTrips.inc();
      onQuery?.(sql, values);
    });
    closers.push(closeDatabase);

    const revise = typeof world === "function" ? (world as Revision) : () => world;
    const adopted = () => database.bulk.transaction().execute((db) => adopt(db, revise, clock));
    const stored = await storedWorld(database.bulk);
    const worlds = worldsFrom(stored ?? (await adopted()));
    let running: RunningAlarm | undefined;
    const alarm: Alarm = { setFor: (time) => running?.setFor(time), ringNow: () => running?.ringNow() };
    const [events, agenda] = [eventHub(database.db, clock, onError), agendaOf(() => context)];
    const engine = enginePool();
    closers.push(engine.close);
    const context: Context = { ...database, worlds, clock, alarm, agenda, events, engine, metrics, log };
    if (stored) {
      // Armies that fell due while no server ran fight by the rules of their day, before any patch.
      await agenda.settle(gameTime(stored.clock, clock())).catch(onError);
      await worlds.refresh(database.db, (await adopted()).version);
    }
    running = await startAlarm(context, CHORES, onError);
    closers.push(running.stop);

    const app = await buildApp(context, serviceKeys, ROUTES);
    closers.push(closerOf(app));
    await app.listen({ port: options.port ?? DEFAULT_PORT, host: options.host ?? "127.0.0.1" });
    const { address, family, port } = app.server.address() as AddressInfo;
    const url = `http://${family === "IPv6" ? `[${address}]` : address}:${port}`;
    return { url, context, close, settle: async () => void (await runChores(context, CHORES)) };
  } catch (error) {
    await close();
    throw startError(error, options);
  }
}

/** Whatever an operator can mend is a `CasusError`. */
function startError(error: unknown, { host = "127.0.0.1", port = DEFAULT_PORT }: ServerOptions): unknown {
  if (error instanceof Problem)
    return new CasusError("invalid_value", error.message, { keys: error.field?.split(".") });
  const { syscall, code } = error as NodeJS.ErrnoException;
  if (syscall !== "listen" && syscall !== "getaddrinfo") return error;
  const reason = code === "EADDRINUSE" ? "the port is in use; choose another with --port" : code;
  return new CasusError("usage", `cannot listen on ${host}:${port}: ${reason}`);
}
