import type { FastifyBaseLogger } from "fastify";
import type { Database } from "./database/open.js";
import type { EnginePool } from "./engine/pool.js";
import type { EventHub } from "./events/hub.js";
import type { Metrics } from "./http/metrics.js";
import type { Alarm } from "./timers/alarm.js";
import type { Worlds } from "./world/store.js";

/** What the features of one server process share. */
export interface Context extends Database {
  readonly worlds: Worlds;
  /** Real time. */
  readonly clock: () => number;
  readonly alarm: Alarm;
  readonly agenda: {
    /** Settles every army that is due by a game time, in order. Call it outside any transaction. */
    settle(until: number): Promise<void>;
    /** The first batch of them. */
    settleSome(until: number): Promise<void>;
  };
  readonly events: EventHub;
  readonly engine: EnginePool;
  readonly metrics: Metrics;
  readonly log: FastifyBaseLogger;
}
